using System;
using System.Collections.Generic;

static int Find(int[,] grid, int wanted)
{
    int steps = 0;
    for (int row = 0, rows = grid.GetLength(0); row < rows; row++, steps++)
    {
        for (var column = 0; column < grid.GetLength(1); column++)
        {
            if (grid[row, column] == wanted) goto Found;
        }
    }
    return -1;
Found:
    return steps;
    Console.WriteLine("unreachable");
}

static string Size(string name)
{
    const string Large = "L";
    var result = "";
    switch (name)
    {
        case Large:
            result += "extra ";
            goto case "M";
        case "M":
        case "m":
            {
                result += "medium";
                break;
            }
        default:
            return "unknown";
    }
    return result;
}

Console.WriteLine(Find(new[,] { { 1, 2 }, { 3, 4 } }, 4) + Size("L") + Size(null));
var lines = new Queue<string>(new[] { "1", "x", "3" });
int sum = 0;
while (lines.Count > 0 && int.TryParse(lines.Dequeue(), out int number)) sum += number;
if (sum > 5) Console.WriteLine("big");
else if (int.TryParse(lines.Peek(), out var number)) Console.WriteLine(number + sum);
for (decimal step = 0; step < 1; step += 0.5m) Console.Write(step + " ");
for (var (a, b) = (0, 1); a < 9; (a, b) = (b, a + b)) Console.Write(a);
do { sum--; } while (sum > 0);
#if !LEGACY
Console.WriteLine("current");
#else
Console.WriteLine("legacy");
#endif
