public class Main {
    static final int CAPACITY = 10;
    static final String MESSAGE = "full";

    record Tank(int capacity) {
        int spare() {
            return CAPACITY - capacity;
        }
    }

    static class Overflow extends RuntimeException {
        Overflow() {
            super(MESSAGE);
        }
    }

    static class Counter {
        static final int STEP = 2;
        int count;

        int step() {
            return count += STEP;
        }
    }

    static class Fast extends Counter {
        static final int COUNT = 7;

        int total() {
            return count + COUNT + step();
        }
    }

    static class Wider extends Fast {
        int count = 100;

        int all() {
            return count + super.count + COUNT;
        }
    }

    public static void main(String[] args) throws Exception {
        System.out.println(new Tank(3).spare() + " " + new Overflow().getMessage() + " " + new Fast().total() + " " + new Wider().all());
    }
}
