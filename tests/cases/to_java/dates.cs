using System;
using System.Globalization;

var start = new DateTime(2024, 1, 31, 9, 5, 0);
DateTime end = start.AddMonths(1).AddHours(30.5);
TimeSpan span = end - start;
Console.WriteLine($"{end:yyyy-MM-dd HH:mm} {end:ddd, MMM d 'at' h:mm tt} {end.DayOfWeek} {(int)end.DayOfWeek} {end:d} {end > start}");
Console.WriteLine($@"{span} {span.Days} {span.TotalHours} {span:hh\:mm} {-span} {TimeSpan.FromMinutes(90) * 2} {new TimeSpan(1, 2, 3).TotalMinutes}");
Console.WriteLine(start.ToString(CultureInfo.InvariantCulture) + " " + start.Date.ToString("s") + " " + default(DateTime).Year);
var day = DateOnly.ParseExact("2023-12-25", "yyyy-MM-dd", CultureInfo.InvariantCulture);
Console.WriteLine($"{day.AddDays(7):o} {day.DayNumber} {day.DayOfWeek is DayOfWeek.Saturday or DayOfWeek.Sunday} {new TimeOnly(23, 0).AddHours(2):HH:mm}");
Console.WriteLine(DateTime.TryParseExact("2023-02-30", "yyyy-MM-dd", CultureInfo.InvariantCulture, DateTimeStyles.None, out _));
Console.WriteLine(DateTime.Parse("2024-03-05T14:07:09").TimeOfDay + " " + TimeSpan.Parse("08:30"));
