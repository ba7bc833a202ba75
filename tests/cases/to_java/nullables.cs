using System;
using System.Collections.Generic;
using System.Linq;

int? none = null, thousand = 1000, other = 1000;
long? wide = thousand;
bool? unknown = null;
Console.WriteLine($"{none + 1} {thousand * 2} {thousand == other} {none < 1} {none != 1} {wide} {unknown == true} {unknown ?? false}");
Console.WriteLine($"{(thousand > 5 ? none : 1)} {none.GetValueOrDefault()} {thousand.Value:N0} {(double?)thousand / 3:F1} {none.HasValue}");
var readings = new List<double?> { 1.5, null, 3 };
Console.WriteLine($"{readings.Sum()} {readings.Average()} {readings.Max()} {readings.Count(each => each is null)}");
var holder = new Holder();
(holder.Items ??= new List<string>()).Add("a");
holder.Next?.Items.Clear();
none ??= 3;
none++;
Console.WriteLine($"{holder.Items?[0]} {holder.Next?.Items.Count ?? -1} {holder.Items?.Count > 0} {none} " + holder.Name + holder.Range?.Low);

class Holder
{
    public string Name { get; set; }
    public List<string> Items { get; set; }
    public Holder Next { get; set; }
    public (int Low, int High)? Range { get; set; }
}
