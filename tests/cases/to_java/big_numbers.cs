using System;
using System.IO;
using System.Numerics;

BigInteger factorial = 1;
for (int step = 2; step <= 25; step++) factorial *= step;
Console.WriteLine($"{factorial:N0} {factorial % 1000003} {(int)(factorial / BigInteger.Pow(10, 22))} {factorial > long.MaxValue} {BigInteger.ModPow(4, 13, 497)}");
Console.WriteLine($"{Math.Round(2.5)} {Math.Round(-1.005, 2)} {Math.Round(0.5, MidpointRounding.AwayFromZero)} {Math.Log2(8)} {-7 / 2} {-7 % 3} {Math.Clamp(9, 1, 5)}");
using var writer = new StringWriter();
using (var reader = new StringReader("1\n2"))
{
    string line;
    while ((line = reader.ReadLine()) != null) writer.Write("{0}:{1} ", line, long.Parse(line) << 40);
}
Console.WriteLine(writer);
