const express = require("express");
const orders = require("./routes/orders");

const app = express();
app.use(express.json());
app.use("/orders", orders);
app.listen(3000, "127.0.0.1");
