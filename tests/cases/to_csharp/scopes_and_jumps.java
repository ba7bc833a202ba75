import java.util.*;

public class Main {
    static int count = 5;

    public static void main(String[] args) throws Exception {
        System.out.println(count);
        for (int i = 0; i < 2; i++) {
            int step = i;
            System.out.println(step);
        }
        int step = 9, count = 1, i = 0;
        for (String word : List.of(" a ")) {
            word = word.trim();
            System.out.println(word + step + count + i);
        }
        System.out.println("size " + switch (step) {
            case 1, 2:
                yield "small";
            default:
                for (int divisor = 2; divisor < step; divisor++) {
                    if (step % divisor == 0) {
                        yield "multiple of " + divisor;
                    }
                }
                yield "prime";
        });
        Object value = "text";
        if (value instanceof String text) {
            System.out.println(text);
        }
        if (!(value instanceof String text)) {
            return;
        }
        switch (text.charAt(0)) {
            default:
                int seen = 1;
            case 'a':
                seen = 2;
                System.out.println(seen);
        }
    }
}
