const express = require("express");
const ledger = require("../lib/ledger");
const { sendGiftCard, sendThanks } = require("../lib/pages");
const { trackParcel, trackAtCarrier } = require("../lib/shipping");

const router = express.Router();

router.get("/coupons", async (req, res) => {
  res.json(await ledger.findCoupon(req.query.code));
});

router.get("/rates", async (req, res) => {
  res.json(await ledger.shippingRates(req.query.country));
});

router.get("/gift-card", (req, res) => {
  const { recipient } = req.query;
  sendGiftCard(res, recipient);
});

router.get("/thanks", (req, res) => {
  sendThanks(res, req.query.name);
});

router.post("/tracking", async (req, res) => {
  res.json(await trackParcel(req.body.trackingUrl));
});

router.get("/tracking/:number", async (req, res) => {
  res.json(await trackAtCarrier(req.params.number));
});

module.exports = router;
