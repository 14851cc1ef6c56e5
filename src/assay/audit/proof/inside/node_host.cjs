// Serves the project's real application, or one of its functions, on loopback.
"use strict";

const fs = require("node:fs");
const http = require("node:http");
const inspector = require("node:inspector");
const { text } = require("node:stream/consumers");
const { pathToFileURL } = require("node:url");

// A breakpoint whose condition notes that the line ran, and never pauses.
function watch({ file, line, column, witness }) {
  globalThis.assayWitness = () => fs.writeFileSync(witness, "");
  const session = new inspector.Session();
  session.connect();
  session.post("Debugger.enable");
  session.post("Debugger.setBreakpointByUrl", {
    url: pathToFileURL(file).href,
    lineNumber: line - 1,
    columnNumber: column - 1,
    condition: "assayWitness(), false",
  });
}

function exported(module, name) {
  const holders = [module, module.default ?? {}];
  const [owner, member] = name.includes(".") ? name.split(".").slice(-2) : ["", name];
  const named = (key) => holders.map((each) => each[key]).find(Boolean) ?? holders.find((each) => each.name === key);
  const holder = owner && named(owner);
  if (holder) {
    const receiver = holder.prototype?.[member] ? new holder() : holder;
    return receiver[member].bind(receiver);
  }
  const found = named(member) ?? (member === "exports" && module.default);
  if (typeof found !== "function") throw new ReferenceError(`${name} is not exported`);
  return found;
}

function calling(target) {
  return async (request, response) => {
    const call = JSON.parse(await text(request));
    try {
      const result = await target(...call.arguments);
      response.end(Buffer.isBuffer(result) ? result : JSON.stringify(result));
    } catch (error) {
      response.statusCode = error instanceof ReferenceError || error instanceof TypeError ? 500 : 400;
      response.end(String(error));
    }
  };
}

async function main(job) {
  if (job.watch) watch(job.watch);
  const module = await import(pathToFileURL(job.file));
  const values = [module.default, ...Object.values(module), ...Object.values(module.default ?? {})];
  const application = values.find((value) => typeof value === "function" && value.listen && value.handle);
  const handler = job.function ? calling(exported(module, job.function)) : application;
  // A file that exports no application is expected to listen by itself.
  if (handler) http.createServer(handler).listen(0, "127.0.0.1");
}

main(JSON.parse(process.argv.pop()));
