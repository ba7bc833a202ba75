// helper: checked
public static long checked(long value, long least, long most) {
    if (value < least || value > most) {
        throw new `@OverflowException`("Arithmetic operation resulted in an overflow.");
    }
    return value;
}

// helper: checkedLong
public static long checkedLong(`java.util.function.LongBinaryOperator` exact, long left, long right) {
    try {
        return exact.applyAsLong(left, right);
    } catch (ArithmeticException e) {
        throw new `@OverflowException`("Arithmetic operation resulted in an overflow.");
    }
}

// helper: unsignedToDouble
public static double unsignedToDouble(long value) {
    return value >= 0 ? value : (value >>> 1 | value & 1) * 2.0;
}

// helper: toUnsigned
public static long toUnsigned(double value) {
    return value < 0x1p63 ? Math.max((long) value, 0) : (long) (value - 0x1p63) | Long.MIN_VALUE;
}

// helper: longOf
public static long longOf(`java.math.BigInteger` value) {
    if (value.bitLength() > 63) {
        throw new `@OverflowException`("Value was either too large or too small for an Int64.");
    }
    return value.longValue();
}

// helper: modPow
/** The result has the sign of the power. */
public static `java.math.BigInteger` modPow(`java.math.BigInteger` base, `java.math.BigInteger` exponent, `java.math.BigInteger` modulus) {
    `java.math.BigInteger` result = base.abs().modPow(exponent, modulus.abs());
    return base.signum() < 0 && exponent.testBit(0) ? result.negate() : result;
}

// helper: log2
/** Exact for a power of two. */
public static double log2(double value) {
    int exponent = Math.getExponent(value);
    return value >= 1 && value < Double.POSITIVE_INFINITY
        ? exponent + Math.log(Math.scalb(value, -exponent)) / Math.log(2)
        : Math.log(value) / Math.log(2);
}

// helper: round
public static double round(double value, int digits, `java.math.RoundingMode` mode) {
    if (!(Math.abs(value) < 1e16)) {
        return value;
    }
    double scale = Math.pow(10, digits);
    return Math.copySign(new `java.math.BigDecimal`(value * scale).setScale(0, mode).doubleValue() / scale, value);
}

// helper: fit
/** A decimal has 96 bits, and at most 28 digits after its point. */
public static `java.math.BigDecimal` fit(`java.math.BigDecimal` value) {
    for (int scale = Math.max(0, Math.min(value.scale(), 28)); scale >= 0; scale--) {
        `java.math.BigDecimal` rounded = value.setScale(scale, `java.math.RoundingMode`.HALF_EVEN);
        if (rounded.unscaledValue().abs().bitLength() <= 96) {
            return rounded;
        }
    }
    throw new `@OverflowException`("Value was either too large or too small for a Decimal.");
}

// helper: multiply
public static `java.math.BigDecimal` multiply(`java.math.BigDecimal` left, `java.math.BigDecimal` right) {
    return `@fit`(`@fit`(left).multiply(`@fit`(right)));
}

// helper: divide
public static `java.math.BigDecimal` divide(`java.math.BigDecimal` left, `java.math.BigDecimal` right) {
    if (right.signum() == 0) {
        throw new ArithmeticException("/ by zero");
    }
    `java.math.BigDecimal` exact = `@fit`(left).divide(`@fit`(right), new `java.math.MathContext`(60));
    `java.math.BigDecimal` rounded = `@fit`(exact);
    return rounded.compareTo(exact) == 0 ? rounded : `@fit`(rounded.stripTrailingZeros());
}

// helper: remainder
public static `java.math.BigDecimal` remainder(`java.math.BigDecimal` left, `java.math.BigDecimal` right) {
    if (right.signum() == 0) {
        throw new ArithmeticException("/ by zero");
    }
    return left.remainder(right).setScale(Math.max(left.scale(), right.scale()));
}

// helper: roundDecimal
/** It never adds zeros. */
public static `java.math.BigDecimal` roundDecimal(`java.math.BigDecimal` value, int digits, `java.math.RoundingMode` mode) {
    return value.scale() <= digits ? value : value.setScale(digits, mode);
}

// helper: minDecimal
/** Of two that are equal it is the second, which may have another scale. */
public static `java.math.BigDecimal` minDecimal(`java.math.BigDecimal` first, `java.math.BigDecimal` second) {
    return second.min(first);
}

// helper: decimalOf
public static `java.math.BigDecimal` decimalOf(double value, int digits) {
    if (!Double.isFinite(value)) {
        throw new `@OverflowException`("Value was either too large or too small for a Decimal.");
    }
    return `@fit`(new `java.math.BigDecimal`(value, new `java.math.MathContext`(digits, `java.math.RoundingMode`.HALF_EVEN)).stripTrailingZeros());
}

// helper: toDecimal
public static `java.math.BigDecimal` toDecimal(Object value) {
    if (value == null || value instanceof Boolean) {
        return Boolean.TRUE.equals(value) ? `java.math.BigDecimal`.ONE : `java.math.BigDecimal`.ZERO;
    }
    return value instanceof Number ? new `java.math.BigDecimal`(value.toString()) : `@parseDecimal`((String) value);
}

// helper: littleEndian
public static byte[] littleEndian(long value, int size) {
    byte[] bytes = new byte[size];
    for (int index = 0; index < size; index++) {
        bytes[index] = (byte) (value >> 8 * index);
    }
    return bytes;
}

// helper: fromLittleEndian
public static long fromLittleEndian(byte[] bytes, int start, int size) {
    return size == 0 ? 0 : bytes[start] & 0xFF | fromLittleEndian(bytes, start + 1, size - 1) << 8;
}

// helper: Random
/** Knuth's subtractive generator, which gives the numbers that .NET gives for a seed. */
public static final class Random {
    private final int[] state = new int[56];
    private int near;
    private int far = 21;

    public Random(int seed) {
        int previous = 161803398 - (seed == Integer.MIN_VALUE ? Integer.MAX_VALUE : Math.abs(seed));
        state[55] = previous;
        for (int step = 1, current = 1; step < 55; step++) {
            state[21 * step % 55] = current;
            current = wrapped(previous - current);
            previous = state[21 * step % 55];
        }
        for (int step = 0; step < 4 * 55; step++) {
            int index = step % 55 + 1;
            state[index] = wrapped(state[index] - state[1 + (index + 30) % 55]);
        }
    }

    private static int wrapped(int value) {
        return value < 0 ? value + Integer.MAX_VALUE : value;
    }

    public int next() {
        near = near % 55 + 1;
        far = far % 55 + 1;
        int value = state[near] - state[far];
        state[near] = wrapped(value == Integer.MAX_VALUE ? value - 1 : value);
        return state[near];
    }

    public double nextDouble() {
        return next() * (1.0 / Integer.MAX_VALUE);
    }

    public int next(int least, int limit) {
        long range = (long) limit - least;
        if (range <= Integer.MAX_VALUE) {
            return (int) (nextDouble() * range) + least;
        }
        double sample = next() * (next() % 2 == 0 ? -1.0 : 1.0) + Integer.MAX_VALUE - 1;
        return (int) ((long) (sample / (2.0 * Integer.MAX_VALUE - 1) * range) + least);
    }
}
