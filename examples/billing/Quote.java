package billing;

import java.util.List;

public class Quote {
    public int estimate(List<Line> items, int rebate) {
        int sum = 0;
        for (Line item : items) {
            if (item.isCancelled() || item.quantity() == 0) {
                continue;
            }
            sum += item.priceCents() * item.quantity();
        }
        return Math.max(0, sum - rebate);
    }
}
