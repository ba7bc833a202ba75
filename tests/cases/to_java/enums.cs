using System;
using System.Collections.Generic;
using System.Linq;

var access = Access.Read | Access.Write;
access &= ~Access.Read;
access |= Access.Run;
Console.WriteLine($"{access} {(int)access} {access.HasFlag(Access.Run)} {(access & Access.Read) == 0} {Access.All} {(Access)64} {default(Access)}");
Console.WriteLine($"{Status.NotFound} {(int)Status.NotFound} {(Status)200} {Status.Ok < Status.NotFound} {Status.Ok:D}");
foreach (Level level in Enum.GetValues(typeof(Level))) Console.Write($"{level,-8}{(int)level}");
Console.WriteLine(Enum.TryParse("high", true, out Level parsed) + " " + parsed + " " + (Level)Enum.Parse(typeof(Level), "Low"));
var levels = new Level[2];
levels[1]++;
Level? none = null;
Console.WriteLine($"{levels[0]} {levels.Max()} {levels[1] + 1} {none} {none == Level.Low} {string.Join(",", Enum.GetNames<Level>())}");
Console.WriteLine(parsed switch { Level.Low or Level.VeryLow => 1, Level.High => 2.5, _ => throw new ArgumentException() });
Console.WriteLine(Enum.IsDefined(typeof(Code), 7) + " " + (Code)7 + " " + Enum.Parse<Access>("Read, Run"));
for (var side = Side.Left; side <= Side.Right; side++) Console.Write(side);

enum Side { Left, Right }

[Flags]
enum Access { None = 0, Read = 1, Write = 1 << 1, Run = 4, All = Read | Write | Run }

enum Status { Ok = 200, Created, NotFound = 404 }

enum Level { VeryLow, Low, High }

enum Code { Stop, Go }
