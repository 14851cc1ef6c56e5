const CARRIER = "https://carrier.example/parcels/";

async function trackParcel(url) {
  const reply = await fetch(url); // expect: CWE-918
  return reply.json();
}

async function trackAtCarrier(number) {
  const reply = await fetch(CARRIER + encodeURIComponent(number)); // safe: CWE-918
  return reply.json();
}

module.exports = { trackParcel, trackAtCarrier };
