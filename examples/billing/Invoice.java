package billing;

import java.util.List;

public class Invoice {
    private int paidCents;

    /** Adds up the lines that are still to be billed, less a discount. */
    public int totalCents(List<Line> lines, int discountCents) {
        int total = 0;
        for (Line line : lines) {
            if (line.isCancelled() || line.quantity() == 0) {
                continue;
            }
            total += line.priceCents() * line.quantity();
        }
        return Math.max(0, total - discountCents);
    }

    public void addPayment(int cents) {
        if (cents <= 0) {
            throw new IllegalArgumentException("A payment must be positive");
        }
        paidCents += cents;
    }
}
