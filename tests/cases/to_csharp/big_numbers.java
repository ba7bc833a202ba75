import java.math.*;
import java.util.stream.*;

public class Main {
    public static void main(String[] args) throws Exception {
        BigDecimal price = new BigDecimal("19.990");
        System.out.println(price.multiply(BigDecimal.valueOf(0.075)).setScale(2, RoundingMode.HALF_EVEN) + " " + price.stripTrailingZeros());
        System.out.println(BigDecimal.ONE.divide(new BigDecimal(3), MathContext.DECIMAL32) + " " + BigDecimal.TEN.divide(new BigDecimal("0.4")));
        System.out.println(new BigDecimal("600.0").stripTrailingZeros() + " " + new BigDecimal(0.1) + " " + price.equals(new BigDecimal("19.99")));
        System.out.printf("%,10.2f %s%n", price.negate().movePointRight(2), price.remainder(BigDecimal.TEN));
        BigInteger power = BigInteger.TWO.pow(100);
        System.out.println(power.negate().mod(BigInteger.valueOf(7)) + " " + power.toString(16) + " " + power.nextProbablePrime() + " " + power.intValue());
        System.out.println(Stream.of(price, price).reduce(BigDecimal.ZERO, BigDecimal::add));
    }
}
