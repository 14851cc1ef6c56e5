"""The invoices of the signed-in customer."""

from billing.auth import login_required
from billing.database import connection
from flask import Blueprint, abort, g, jsonify, request

invoices = Blueprint("invoices", __name__)


def own_invoice(invoice_id):
    row = connection().execute("SELECT * FROM invoices WHERE id = ?", (invoice_id,)).fetchone()
    return row or abort(404)


@invoices.get("/invoices")
@login_required
def list_invoices():
    order = request.args.get("order", "issued_at")
    rows = connection().execute(f"SELECT * FROM invoices WHERE customer_id = ? ORDER BY {order}", (g.customer_id,))
    return jsonify([dict(row) for row in rows])


@invoices.get("/invoices/<int:invoice_id>")
@login_required
def show_invoice(invoice_id):
    return jsonify(dict(own_invoice(invoice_id)))


@invoices.delete("/invoices/<int:invoice_id>")
@login_required
def discard_draft(invoice_id):
    invoice = own_invoice(invoice_id)
    if invoice["status"] != "draft":
        abort(409)
    with connection() as database:
        database.execute("DELETE FROM invoice_lines WHERE invoice_id = ?", (invoice["id"],))
        database.execute("DELETE FROM invoices WHERE customer_id = ?", (invoice["customer_id"],))
    return "", 204
