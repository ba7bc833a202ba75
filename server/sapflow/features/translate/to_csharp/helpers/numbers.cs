// helper: ParseWhole
private static `System.Numerics.BigInteger` ParseWhole(string text, int radix, long? largest)
{
    string digits = text is ['-' or '+', .. var rest] ? rest : text ?? throw new `@NumberFormatException`("Cannot parse null string: null");
    var value = digits.Aggregate(`System.Numerics.BigInteger`.Zero, (sum, each) => sum * radix + `@Digit`(each, radix));`System.Linq.*`
    value = text.StartsWith('-') ? -value : value;
    return digits != "" && digits.All(each => `@Digit`(each, radix) >= 0) && !(value > largest || value < ~largest)
        ? value
        : throw new `@NumberFormatException`($"For input string: \"{text}\"" + (radix == 10 ? "" : $" under radix {radix}"));
}

// helper: ParseInt
public static int ParseInt(string text, int radix = 10) => (int)`@ParseWhole`(text, radix, int.MaxValue);

// helper: ParseLong
public static long ParseLong(string text, int radix = 10) => (long)`@ParseWhole`(text, radix, long.MaxValue);

// helper: ParseBig
public static `System.Numerics.BigInteger` ParseBig(string text, int radix = 10) => `@ParseWhole`(text, radix, null);

// helper: ParseSmall
public static int ParseSmall(string text, int radix, int largest) =>
    `@ParseInt`(text, radix) is var value && value <= largest && value >= ~largest
        ? value
        : throw new `@NumberFormatException`($"Value out of range. Value:\"{text}\" Radix:{radix}");

// helper: ParseDouble
public static double ParseDouble(string text)
{
    text = text.Trim();
    return `System.Text.RegularExpressions.Regex`.IsMatch(text, @"^[-+]?(NaN|Infinity|([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?[dDfF]?)$")
        ? double.Parse(text.TrimEnd('d', 'D', 'f', 'F'), `System.Globalization.CultureInfo`.InvariantCulture)
        : throw new `@NumberFormatException`(text == "" ? "empty String" : text.Split('.').Length > 2 && text.Trim("-+.0123456789".ToCharArray()) == "" ? "multiple points" : $"For input string: \"{text}\"");
}

// helper: InRadix
public static string InRadix(`System.Numerics.BigInteger` value, int radix) =>
    value < 0 ? "-" + InRadix(-value, radix) : (value < radix ? "" : InRadix(value / radix, radix)) + `@ForDigit`((int)(value % radix), radix);

// helper: DoubleValue
public static double DoubleValue(object number) =>
    number is float single ? single : double.Parse(`System.Convert`.ToString(number, `System.Globalization.CultureInfo`.InvariantCulture), `System.Globalization.CultureInfo`.InvariantCulture);

// helper: LongValue
public static long LongValue(object number) => number is long whole ? whole : `@ToLong`(`@DoubleValue`(number));

// helper: IntValue
public static int IntValue(object number) => number is long whole ? (int)whole : `@ToInt`(`@DoubleValue`(number));

// helper: Round
/// <summary>Halves go up.</summary>
public static long Round(double value) => `@ToLong`(`System.Math`.Floor(value) + (value - `System.Math`.Floor(value) >= 0.5 ? 1 : 0));

// helper: Signum
public static double Signum(double value) => value > 0 ? 1 : value < 0 ? -1 : value;

// helper: Abs
/// <summary>The smallest value stays as it is.</summary>
public static T Abs<T>(T value) where T : `System.Numerics.IBinaryInteger`<T> => value < T.Zero ? -value : value;

// helper: FloorMod
public static T FloorMod<T>(T value, T divisor) where T : `System.Numerics.IBinaryInteger`<T> =>
    value % divisor is var rest && rest != T.Zero && (rest ^ divisor) < T.Zero ? rest + divisor : value % divisor;

// helper: FloorDiv
public static T FloorDiv<T>(T value, T divisor) where T : `System.Numerics.IBinaryInteger`<T> =>
    value % divisor != T.Zero && (value ^ divisor) < T.Zero ? value / divisor - T.One : value / divisor;

// helper: Exact
public static T Exact<T>(`System.Int128` value) where T : `System.Numerics.IBinaryInteger`<T> =>
    `System.Int128`.CreateChecked(T.CreateTruncating(value)) == value
        ? T.CreateTruncating(value)
        : throw new `System.ArithmeticException`(typeof(T) == typeof(int) ? "integer overflow" : "long overflow");

// helper: AddExact
public static T AddExact<T>(T first, T second) where T : `System.Numerics.IBinaryInteger`<T> =>
    `@Exact`<T>(`System.Int128`.CreateChecked(first) + `System.Int128`.CreateChecked(second));

// helper: SubtractExact
public static T SubtractExact<T>(T first, T second) where T : `System.Numerics.IBinaryInteger`<T> =>
    `@Exact`<T>(`System.Int128`.CreateChecked(first) - `System.Int128`.CreateChecked(second));

// helper: MultiplyExact
public static T MultiplyExact<T>(T first, T second) where T : `System.Numerics.IBinaryInteger`<T> =>
    `@Exact`<T>(`System.Int128`.CreateChecked(first) * `System.Int128`.CreateChecked(second));

// helper: LowestOneBit
public static T LowestOneBit<T>(T value) where T : `System.Numerics.IBinaryInteger`<T> => value & -value;

// helper: HighestOneBit
public static T HighestOneBit<T>(T value) where T : `System.Numerics.IBinaryInteger`<T> =>
    value & (T.RotateRight(T.One, 1) >>> int.CreateChecked(T.LeadingZeroCount(value)));

// helper: ReverseBits
public static T ReverseBits<T>(T value) where T : `System.Numerics.IBinaryInteger`<T> =>
    `System.Linq.Enumerable`.Range(0, value.GetByteCount() * 8).Aggregate(T.Zero, (bits, place) => (bits << 1) | ((value >> place) & T.One));

// helper: SeededRandom
/// <summary>The generator that Java specifies, so that a seed gives the same numbers.</summary>
public sealed class SeededRandom
{
    private const long Multiplier = 0x5DEECE66D, Mask = (1L << 48) - 1;
    private long state;
    private double? spareGaussian;

    public SeededRandom(long seed) => SetSeed(seed);

    public void SetSeed(long seed) => (state, spareGaussian) = ((seed ^ Multiplier) & Mask, null);

    public int NextInt() => Bits(32);

    public int NextInt(int bound)
    {
        int bits = bound > 0 ? Bits(31) : throw new `System.ArgumentException`("bound must be positive");
        return int.IsPow2(bound) ? (int)((long)bound * bits >> 31) : bits - bits % bound + (bound - 1) < 0 ? NextInt(bound) : bits % bound;
    }

    public int NextInt(int origin, int bound)
    {
        int size = bound - origin, bits = NextInt(), half = bits >>> 1;
        return int.IsPow2(size) ? origin + (bits & (size - 1)) : half - half % size + (size - 1) < 0 ? NextInt(origin, bound) : origin + half % size;
    }

    public long NextLong() => ((long)Bits(32) << 32) + Bits(32);

    public bool NextBoolean() => Bits(1) != 0;

    public float NextFloat() => Bits(24) / (float)(1 << 24);

    public double NextDouble() => (((long)Bits(26) << 27) + Bits(27)) / (double)(1L << 53);

    public double NextGaussian()
    {
        if (spareGaussian is double spare)
        {
            spareGaussian = null;
            return spare;
        }
        double x = 2 * NextDouble() - 1, y = 2 * NextDouble() - 1, square = x * x + y * y;
        if (square is >= 1 or 0)
        {
            return NextGaussian();
        }
        double factor = `System.Math`.Sqrt(-2 * `System.Math`.Log(square) / square);
        spareGaussian = y * factor;
        return x * factor;
    }

    private int Bits(int count) => (int)((state = (state * Multiplier + 11) & Mask) >> (48 - count));
}

// helper: BitSet
public sealed class BitSet
{
    private `System.Collections.Generic.SortedSet`<int> indices = [];

    public bool this[int index]
    {
        get => indices.Contains(index);
        set => _ = value ? indices.Add(index) : indices.Remove(index);
    }

    public `System.Collections.Generic.IEnumerable`<int> Indices() => indices;

    public void Fill(int start, int end, bool value)
    {
        for (int index = start; index < end; index++)
        {
            this[index] = value;
        }
    }

    public void Clear() => indices.Clear();

    public void And(BitSet other) => indices.IntersectWith(other.indices);

    public void Or(BitSet other) => indices.UnionWith(other.indices);

    public void Xor(BitSet other) => indices.SymmetricExceptWith(other.indices);

    public void AndNot(BitSet other) => indices.ExceptWith(other.indices);

    public int NextSetBit(int from) => indices.GetViewBetween(from, int.MaxValue).FirstOrDefault(-1);`System.Linq.*`

    public int NextClearBit(int from) => `System.Linq.Enumerable`.Range(from, int.MaxValue - from).First(index => !this[index]);

    public object Clone() => new BitSet { indices = new(indices) };

    public override bool Equals(object other) => other is BitSet bits && indices.SetEquals(bits.indices);

    public override int GetHashCode() => indices.Count;

    public override string ToString() => "{" + string.Join(", ", indices) + "}";
}

// helper: ToInt
/// <summary>Java stops at the ends of the range, where C# leaves the result open.</summary>
public static int ToInt(double value) => double.IsNaN(value) ? 0 : int.CreateSaturating(value);

// helper: ToLong
public static long ToLong(double value) => double.IsNaN(value) ? 0 : long.CreateSaturating(value);

// helper: Ulp
public static double Ulp(double value) => `System.Math`.BitIncrement(`System.Math`.Abs(value)) - `System.Math`.Abs(value);
