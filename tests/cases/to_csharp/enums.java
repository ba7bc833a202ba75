import java.util.*;
import java.util.function.*;

public class Main {
    enum Color { RED, GREEN }

    enum Operator implements IntBinaryOperator {
        PLUS("+") {
            public int applyAsInt(int a, int b) {
                return a + b;
            }
        };

        private static final Map<String, Operator> BY_SIGN = new HashMap<>();
        private final String sign;

        static {
            for (Operator each : values()) {
                BY_SIGN.put(each.sign, each);
            }
        }

        Operator(String sign) {
            this.sign = sign;
        }
    }

    enum State { NEW, DONE }

    static State after(State state) {
        return state == State.NEW ? State.DONE : null;
    }

    public static void main(String[] args) throws Exception {
        Map<Color, Integer> counts = new EnumMap<>(Color.class);
        counts.put(Color.GREEN, 1);
        counts.put(Color.valueOf("RED"), 2);
        System.out.println(counts + " " + EnumSet.complementOf(EnumSet.of(Color.RED)) + Color.GREEN.ordinal() + Color.RED.compareTo(Color.GREEN));
        System.out.println(Operator.BY_SIGN.get("+").applyAsInt(1, 2) + " " + Operator.PLUS + after(State.DONE));
        switch (after(State.NEW)) {
            case DONE -> System.out.println("done");
            default -> System.out.println("other");
        }
        try {
            Color.valueOf("BLUE");
        } catch (IllegalArgumentException e) {
            System.out.println(e.getMessage());
        }
    }
}
