"""The audit pipeline: recon, analysis, verification and the gate, in an order that code fixes."""
