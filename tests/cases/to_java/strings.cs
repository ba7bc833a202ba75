using System;
using System.Text;
using System.Linq;
using System.Globalization;

string missing = null;
string text = "  Title: a,b;;c  ";
Console.WriteLine("[" + missing + "]" + 1 + 2 + 'c' + (1 + 2) + ('a' + 1) + true + 1.0);
Console.WriteLine(string.Join("|", text.Split(new[] { ',', ';' }, StringSplitOptions.RemoveEmptyEntries | StringSplitOptions.TrimEntries)));
Console.WriteLine(text.Split(':', 2)[1].Trim(' ', 'c').PadLeft(8, '.') + text.Split().Length + "a.b.".Split('.').Length);
Console.WriteLine(text.ToUpper() + "TITLE".ToLower() + text.Substring(2, 5) + text[^3] + text[2..^9] + text.IndexOf("title", StringComparison.OrdinalIgnoreCase));
Console.WriteLine($"{string.Compare("a", "B")} {string.CompareOrdinal("a", "B")} {"a".Equals("A", StringComparison.OrdinalIgnoreCase)}");
var builder = new StringBuilder().Append(1.50).Append(false).Append('-', 2).Append(missing).AppendFormat("{0:D2}", 7);
builder.Insert(0, 'x').Replace("--", "=").Length--;
builder[0] = char.ToUpper(builder[0]);
char letter = 'y';
letter++;
Console.WriteLine(builder + " " + letter + (char)(letter - 25) + new string('=', 3) + (letter - 'a'));
Console.WriteLine(@"C:\temp ""quoted""" + "\t\u00e9\x41\0".Length + $$"""{"n": {{1 + 1}}}""");
Console.WriteLine("""
    first
      "second"
    """);
Console.WriteLine(CultureInfo.InvariantCulture.TextInfo.ToTitleCase("war and PEACE") + string.Concat(text.Where(char.IsLetter).OrderBy(each => each)));
Console.WriteLine(Convert.ToBase64String(Encoding.UTF8.GetBytes("héllo")) + Convert.ToInt32("ff", 16) + Convert.ToInt32(2.5) + Convert.ToString(-2, 2));
