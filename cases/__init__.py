"""Cases: from arrival to decision."""
