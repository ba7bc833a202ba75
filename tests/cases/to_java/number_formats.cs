using System;
using System.Globalization;

foreach (double value in new[] { 0, 2.5, -0.004, 1234567.891, 1e21, 0.00001234, 0.1 + 0.2 })
{
    Console.WriteLine($"{value} {value:F0} {value:N2} {value:C} {value:P1} {value:E2} {value:G4} {value:0.##} {value:#,##0.0;(0.0);nil}");
}
Console.WriteLine($"{255:X4} {-1:x} {42:D5} {1234567:N0} {5:B8} {5551234:000-0000} {12345.678:0.00E+00} {0.256:0.0%} {3:+0;-0}");
Console.WriteLine(0.5.ToString("P0", CultureInfo.InvariantCulture) + " " + 1.5f + " " + 1f / 3 + " " + 1.0 / 0);
string layout = "{0,-6}|{1,8:F2}|{{}}";
Console.WriteLine(layout, "ab", 2.345m);
Console.WriteLine(string.Format(CultureInfo.InvariantCulture, "{1} {0:N1} {1}", 1234.56, true));
Console.WriteLine(FormattableString.Invariant($"{0.25:P0}"));
object[] boxes = { 1.0, true, 'c', null, 2.50m, (byte)200, 3u };
Console.WriteLine(string.Join("|", boxes));
