// helper: Divisor
public static `System.Numerics.BigInteger` Divisor(`System.Numerics.BigInteger` value) => value.IsZero ? throw new `System.ArithmeticException`("BigInteger divide by zero") : value;

// helper: DivideAndRemainder
public static `System.Numerics.BigInteger`[] DivideAndRemainder(`System.Numerics.BigInteger` value, `System.Numerics.BigInteger` divisor) =>
    [value / `@Divisor`(divisor), value % divisor];

// helper: Narrowed
public static T Narrowed<T>(`System.Numerics.BigInteger` value, string name) where T : `System.Numerics.IBinaryInteger`<T> =>
    `System.Numerics.BigInteger`.CreateChecked(T.CreateTruncating(value)) == value
        ? T.CreateTruncating(value)
        : throw new `System.ArithmeticException`($"BigInteger out of {name} range");

// helper: ModPow
public static `System.Numerics.BigInteger` ModPow(`System.Numerics.BigInteger` value, `System.Numerics.BigInteger` exponent, `System.Numerics.BigInteger` modulus) =>
    exponent < 0 ? ModPow(`@ModInverse`(value, modulus), -exponent, modulus) : `System.Numerics.BigInteger`.ModPow(`@FloorMod`(value, modulus), exponent, modulus);

// helper: ModInverse
public static `System.Numerics.BigInteger` ModInverse(`System.Numerics.BigInteger` value, `System.Numerics.BigInteger` modulus)
{
    `System.Numerics.BigInteger` rest = modulus, next = `@FloorMod`(value, modulus), factor = 0, nextFactor = 1;
    while (!next.IsZero)
    {
        (rest, next, factor, nextFactor) = (next, rest % next, nextFactor, factor - rest / next * nextFactor);
    }
    return rest.IsOne ? `@FloorMod`(factor, modulus) : throw new `System.ArithmeticException`("BigInteger not invertible.");
}

// helper: WholeRoot
public static `System.Numerics.BigInteger` WholeRoot(`System.Numerics.BigInteger` value)
{
    var root = value >= 0 ? value : throw new `System.ArithmeticException`("Negative BigInteger");
    for (var next = (root + 1) / 2; next < root; next = (root + value / root) / 2)
    {
        root = next;
    }
    return root;
}

// helper: IsPrime
/// <summary>The Miller-Rabin test, with fixed witnesses.</summary>
public static bool IsPrime(`System.Numerics.BigInteger` value)
{
    int twos = (int)`System.Numerics.BigInteger`.TrailingZeroCount(value - 1);
    bool Passes(int witness) => value == witness
        || `System.Numerics.BigInteger`.ModPow(witness, (value - 1) >> twos, value).IsOne
        || `System.Linq.Enumerable`.Range(1, twos).Any(shift => `System.Numerics.BigInteger`.ModPow(witness, (value - 1) >> shift, value) == value - 1);
    return value > 1 && new[] { 2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41 }.All(Passes);
}

// helper: RoundingMode
public enum RoundingMode { UP, DOWN, CEILING, FLOOR, HALF_UP, HALF_DOWN, HALF_EVEN, UNNECESSARY }

// helper: MathContext
public sealed record MathContext(int Precision, `@RoundingMode` Mode);

// helper: BigDecimal
/// <summary>Unlike a decimal, it has any number of digits and keeps to Java's rules for the scale.</summary>
public sealed record BigDecimal(`System.Numerics.BigInteger` Unscaled, int Scale) : `System.IComparable`<BigDecimal>
{
    public int Precision => `System.Numerics.BigInteger`.Abs(Unscaled).ToString().Length;

    public static BigDecimal Parse(string text)
    {
        var parts = `System.Text.RegularExpressions.Regex`.Match(text, @"^(?=[-+]?\.?[0-9])([-+]?[0-9]*)\.?([0-9]*)(?:[eE]([-+]?[0-9]+))?$").Groups;
        if (!parts[0].Success)
        {
            string bad = text.TrimStart("-+.0123456789".ToCharArray());
            throw new `@NumberFormatException`(bad == "" ? null : $"Character {bad[0]} is neither a decimal digit number, decimal point, nor \"e\" notation exponential mark.");
        }
        return new(`@ParseBig`(parts[1].Value + parts[2].Value), parts[2].Length - (parts[3].Success ? `@ParseInt`(parts[3].Value) : 0));
    }

    public static BigDecimal Exactly(double value) => Parse(value.ToString("F1074", `System.Globalization.CultureInfo`.InvariantCulture)).Stripped(0);

    public BigDecimal Add(BigDecimal other) =>
        Scale < other.Scale ? other.Add(this) : new(Unscaled + other.Unscaled * Ten(Scale - other.Scale), Scale);

    public BigDecimal Subtract(BigDecimal other) => Add(other.Negate());

    public BigDecimal Multiply(BigDecimal other) => new(Unscaled * other.Unscaled, Scale + other.Scale);

    public BigDecimal Negate() => new(-Unscaled, Scale);

    public BigDecimal Abs() => Unscaled < 0 ? Negate() : this;

    public BigDecimal Max(BigDecimal other) => CompareTo(other) >= 0 ? this : other;

    public BigDecimal Min(BigDecimal other) => CompareTo(other) <= 0 ? this : other;

    public BigDecimal MovePointLeft(int places) => new BigDecimal(Unscaled, Scale + places).Add(new(0, 0));

    public BigDecimal MovePointRight(int places) => MovePointLeft(-places);

    public BigDecimal Pow(int exponent) => new(`System.Numerics.BigInteger`.Pow(Unscaled, exponent), Scale * exponent);

    public BigDecimal Pow(int exponent, `@MathContext` context)
    {
        var wider = context with { Precision = context.Precision + `System.Math`.Abs(exponent).ToString().Length + 1 };
        BigDecimal result = new(1, 0);
        foreach (char bit in `System.Convert`.ToString(`System.Math`.Abs(exponent), 2))
        {
            result = result.Multiply(result).Round(wider);
            result = bit == '1' ? result.Multiply(this).Round(wider) : result;
        }
        return (exponent < 0 ? new BigDecimal(1, 0).Divide(result, wider) : result).Round(context);
    }

    public BigDecimal Sqrt(`@MathContext` context)
    {
        int scale = context.Precision + `System.Math`.Abs(Scale) + 2;
        return new BigDecimal(`@WholeRoot`(Unscaled * Ten(2 * scale - Scale)), scale).Round(context).Stripped(Scale / 2);
    }

    public BigDecimal SetScale(int scale, `@RoundingMode` mode) => Divide(new(1, 0), scale, mode);

    public BigDecimal Round(`@MathContext` context) =>
        Precision > context.Precision && context.Precision > 0 ? SetScale(Scale - Precision + context.Precision, context.Mode).Round(context) : this;

    public BigDecimal StripTrailingZeros() => Unscaled.IsZero ? new(0, 0) : Stripped(int.MinValue);

    public BigDecimal Divide(BigDecimal divisor, int? scale, `@RoundingMode` mode)
    {
        int shift = (scale ?? Scale) - Scale + divisor.Scale, sign = Unscaled.Sign * divisor.Unscaled.Sign;
        var below = divisor.Abs().Unscaled * Ten(-shift);
        var (whole, rest) = `System.Numerics.BigInteger`.DivRem(Abs().Unscaled * Ten(shift), below);
        bool goesUp = !rest.IsZero && mode switch
        {
            `@RoundingMode`.UP => true,
            `@RoundingMode`.DOWN => false,
            `@RoundingMode`.CEILING => sign > 0,
            `@RoundingMode`.FLOOR => sign < 0,
            `@RoundingMode`.UNNECESSARY => throw new `System.ArithmeticException`("Rounding necessary"),
            _ when rest * 2 != below => rest * 2 > below,
            _ => mode == `@RoundingMode`.HALF_UP || (mode == `@RoundingMode`.HALF_EVEN && !whole.IsEven),
        };
        return new(sign * (goesUp ? whole + 1 : whole), scale ?? Scale);
    }

    public BigDecimal Divide(BigDecimal divisor, `@MathContext` context)
    {
        if (divisor.Unscaled.IsZero)
        {
            throw new `System.ArithmeticException`(Unscaled.IsZero ? "Division undefined" : "Division by zero");
        }
        int scale = context.Precision - (Precision - Scale) + (divisor.Precision - divisor.Scale);
        scale -= Divide(divisor, scale, `@RoundingMode`.DOWN).Precision > context.Precision ? 1 : 0;
        var result = Divide(divisor, scale, context.Mode).Round(context);
        return result.Multiply(divisor).CompareTo(this) == 0 ? result.Stripped(Scale - divisor.Scale) : result;
    }

    public BigDecimal Divide(BigDecimal divisor) =>
        Divide(divisor, new `@MathContext`(Precision + 4 * divisor.Precision, `@RoundingMode`.DOWN)) is var result && result.Multiply(divisor).CompareTo(this) == 0
            ? result
            : throw new `System.ArithmeticException`("Non-terminating decimal expansion; no exact representable decimal result.");

    public BigDecimal DivideToIntegralValue(BigDecimal divisor) => Divide(divisor, 0, `@RoundingMode`.DOWN).Add(new(0, Scale - divisor.Scale));

    public BigDecimal Remainder(BigDecimal divisor) => Subtract(DivideToIntegralValue(divisor).Stripped(Scale - divisor.Scale).Multiply(divisor));

    public int CompareTo(BigDecimal other) => Subtract(other).Unscaled.Sign;

    public string ToPlainString()
    {
        string digits = (Abs().Unscaled * Ten(-Scale)).ToString().PadLeft(`System.Math`.Max(Scale + 1, 0), '0');
        return (Unscaled < 0 ? "-" : "") + (Scale > 0 ? digits.Insert(digits.Length - Scale, ".") : digits);
    }

    public override string ToString() => Scale >= 0 && Precision - Scale > -6
        ? ToPlainString()
        : new BigDecimal(Unscaled, Precision - 1).ToPlainString() + (Precision - 1 - Scale).ToString("'E+'0;'E-'0", `System.Globalization.CultureInfo`.InvariantCulture);

    private static `System.Numerics.BigInteger` Ten(int exponent) => `System.Numerics.BigInteger`.Pow(10, `System.Math`.Max(exponent, 0));

    private BigDecimal Stripped(int smallest) => Scale > smallest && Unscaled % 10 == 0 ? new BigDecimal(Unscaled / 10, Scale - 1).Stripped(smallest) : this;
}

// helper: DecimalFormat
/// <summary>Rounds as Java does, and leaves the layout to .NET, whose patterns read alike.</summary>
public sealed class DecimalFormat(string pattern)
{
    public `@RoundingMode` Mode { get; set; } = `@RoundingMode`.HALF_EVEN;

    public void SetFractionDigits(int? least = null, int? most = null) =>
        pattern = `System.Text.RegularExpressions.Regex`.Replace(pattern, @"([#,]*0+)(?:\.(0*)(#*))?", part =>
        {
            int zeros = least ?? `System.Math`.Min(part.Groups[2].Length, most.Value);
            int all = most ?? `System.Math`.Max(part.Groups[2].Length + part.Groups[3].Length, zeros);
            return part.Groups[1].Value + (all > 0 ? "." : "") + new string('0', zeros).PadRight(all, '#');
        });

    public string Format(object number)
    {
        int places = `System.Text.RegularExpressions.Regex`.Match(pattern, @"(?<=\.)[0#]*").Length + (pattern.Contains('%') ? 2 : 0);
        var exact = number is double or float ? `@BigDecimal`.Exactly(`System.Convert`.ToDouble(number)) : `@BigDecimal`.Parse(`@Show`(number));
        // Java shows a zero before the point unless a zero must follow it.
        string layout = `System.Text.RegularExpressions.Regex`.Replace(pattern, @"#(?=\.#|[^#0,.]|$)(?<!\.[0#]*)", "0");
        return decimal.Parse(exact.SetScale(places, Mode).ToPlainString(), `System.Globalization.CultureInfo`.InvariantCulture).ToString(layout, `System.Globalization.CultureInfo`.InvariantCulture);
    }
}
