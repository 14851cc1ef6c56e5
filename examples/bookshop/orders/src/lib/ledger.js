const { Pool } = require("pg");

const pool = new Pool({ connectionString: process.env.DATABASE_URL });

async function findCoupon(code) {
  const sql = "SELECT discount FROM coupons WHERE code = '" + code + "'";
  const { rows } = await pool.query(sql); // expect: CWE-89
  return rows[0];
}

async function shippingRates(country) {
  const sql = "SELECT carrier, price FROM rates WHERE country = $1";
  const { rows } = await pool.query(sql, [country]); // safe: CWE-89
  return rows;
}

module.exports = { findCoupon, shippingRates };
