using System;
using System.Linq;
using System.Text.RegularExpressions;

var line = new Regex(@"^(?<log_level>[A-Z]+) \[(\d+)\] (?<text>.*)$", RegexOptions.Compiled | RegexOptions.Multiline);
foreach (Match match in line.Matches("INFO [1] up\nWARN [22] slow"))
{
    Console.WriteLine($"{match.Groups["log_level"]} {match.Groups[1].Value} {match.Groups[3].Index} {match.Groups["none"].Success}");
}
Console.WriteLine(Regex.Replace("a-b c", @"(\w)-(?<second>\w)", "${second}$$$1") + Regex.Replace("a1", @"\d", each => $"<{each.Value}>"));
Console.WriteLine(string.Join("|", Regex.Split("1+2 - 3", @"\s*([-+])\s*")) + Regex.IsMatch("É", @"^\w$") + Regex.Escape("a.b"));
Console.WriteLine(string.Join(",", Regex.Matches("{a} [b]", @"{\w}|[[\]]").Select(each => each.Value)) + Regex.Match("x", "y").Success);
