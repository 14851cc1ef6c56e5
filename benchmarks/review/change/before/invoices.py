"""The invoices of the signed-in customer."""

from billing.auth import login_required
from billing.database import connection
from flask import Blueprint, abort, g, jsonify

invoices = Blueprint("invoices", __name__)


def own_invoice(invoice_id):
    row = (
        connection()
        .execute("SELECT * FROM invoices WHERE id = ? AND customer_id = ?", (invoice_id, g.customer_id))
        .fetchone()
    )
    return row or abort(404)


@invoices.get("/invoices")
@login_required
def list_invoices():
    rows = connection().execute("SELECT * FROM invoices WHERE customer_id = ?", (g.customer_id,))
    return jsonify([dict(row) for row in rows])


@invoices.get("/invoices/<int:invoice_id>")
@login_required
def show_invoice(invoice_id):
    return jsonify(dict(own_invoice(invoice_id)))
