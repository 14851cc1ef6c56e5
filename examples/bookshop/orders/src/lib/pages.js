const escapeHtml = require("escape-html");

const layout = (body) => `<!doctype html><title>Bookshop</title><main>${body}</main>`;

exports.sendGiftCard = (res, recipient) => {
  res.send(layout(`<h1>A book for ${recipient}</h1>`)); // expect: CWE-79
};

exports.sendThanks = (res, name) => {
  res.send(layout(`<h1>Thank you, ${escapeHtml(name)}</h1>`)); // safe: CWE-79
};
