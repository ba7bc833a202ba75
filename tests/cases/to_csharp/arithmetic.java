import java.util.*;

public class Main {
    static final int LIMIT = 1 << 30;

    public static void main(String[] args) throws Exception {
        System.out.println(LIMIT * 4 + " " + (Integer.MAX_VALUE + 1) + " " + -Integer.MIN_VALUE + " " + Math.abs(Integer.MIN_VALUE));
        System.out.println((int) 1e20 + " " + (long) Double.NaN + " " + (byte) 300.7 + " " + (char) 65.2 + " " + (short) 70000);
        int total = 7;
        total *= 1.5;
        total += 3L;
        byte small = 10;
        small >>>= 1;
        char letter = 'a';
        letter += 1;
        letter++;
        System.out.println(total + " " + small + " " + letter + " " + (total > 1 ? 1 : 2.0) + " " + (total > 1 ? letter : 0));
        System.out.println(Math.floorMod(-7, 3) + " " + Math.floorDiv(-7, 2) + " " + -7 % 3 + " " + (1L << 65) + " " + 0xFFFFFFFFL + " " + 017);
        System.out.println(1.0f / 3 + " " + 1e7 + " " + 1e-3 + " " + 100.0 + " " + -0.0 + " " + Math.round(-2.5) + " " + Math.toRadians(30));
        System.out.println(Integer.toHexString(-1) + " " + Long.toBinaryString(5) + " " + Integer.toString(-255, 16) + " " + Integer.highestOneBit(70));
        Random random = new Random(42);
        System.out.println(random.nextInt(100) + " " + random.nextDouble() + " " + random.nextInt(3, 20) + " " + random.nextLong());
    }
}
