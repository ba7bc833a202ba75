import java.io.*;
import java.util.*;

public class Main {
    static class Refused extends Exception {
        Refused(String message, Throwable cause) {
            super(message, cause);
        }
    }

    static class Door implements AutoCloseable {
        public void close() {
            throw new IllegalStateException("stuck");
        }
    }

    static void attempt(Runnable action) {
        try {
            action.run();
        } catch (IndexOutOfBoundsException | ArithmeticException e) {
            System.out.println(e);
        } catch (IllegalArgumentException e) {
            System.out.println("argument " + e.getClass().getSimpleName() + ": " + e.getMessage());
        } catch (RuntimeException e) {
            System.out.println("other " + e.getClass().getName());
        }
    }

    public static void main(String[] args) throws Exception {
        int[] one = {0};
        attempt(() -> one[1]++);
        attempt(() -> System.out.println(1 / one[0]));
        attempt(() -> new ArrayList<String>().get(2));
        attempt(() -> "abc".substring(2, 9));
        attempt(() -> Integer.parseInt(" 1"));
        attempt(() -> Math.addExact(Integer.MAX_VALUE, 1));
        attempt(() -> { throw new IllegalArgumentException(); });
        attempt(() -> System.out.println((String) (Object) 1));
        try (Door door = new Door()) {
            throw new Refused("no", new IOException("disk"));
        } catch (RuntimeException e) {
            System.out.println("unchecked");
        } catch (Exception e) {
            System.out.println(e + " from " + e.getCause() + " with " + e.getSuppressed()[0].getMessage());
        }
    }
}
