public class Main {
    static int trace(String step) {
        System.out.println(step);
        return step.length();
    }

    static class Base {
        static int shared = trace("static field");
        int own = trace("base field");

        static {
            trace("static block");
        }

        Base() {
            report();
        }

        void report() {}
    }

    static class Derived extends Base {
        int first = trace("derived field");
        int second = first + own;

        {
            trace("block");
        }

        Derived() {
            this(1);
        }

        Derived(int more) {
            second += more;
        }

        @Override
        void report() {
            System.out.println("second is " + second);
        }
    }

    public static void main(String[] args) throws Exception {
        new Derived().report();
    }
}
