using System;
using System.Collections;

static int Sum(ReadOnlySpan<int> values)
{
    int sum = 0;
    foreach (int each in values) sum += each;
    return sum;
}

int[] numbers = { 1, 2, 3, 4 };
Span<int> middle = numbers.AsSpan(1, 2);
middle[0] = 9;
middle.Reverse();
Span<char> letters = stackalloc char[3];
letters.Fill('x');
ReadOnlySpan<char> text = "key=12".AsSpan();
Console.WriteLine($"{Sum(numbers)} {Sum(middle[1..])} {new string(letters)} {int.Parse(text.Slice(text.IndexOf('=') + 1))}");
int index = 0;
ref int first = ref numbers[index];
index++;
first += 10;
var sieve = new BitArray(3, true) { [1] = false };
Console.WriteLine(string.Join(",", numbers) + sieve[0] + sieve[1]);
