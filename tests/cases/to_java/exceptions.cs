using System;
using System.Collections.Generic;

static void Attempt(Action action)
{
    try { action(); }
    catch (Refused e) when (e.Code > 1) { Console.WriteLine($"{e.Code} {e.Message} {e.InnerException?.Message}"); }
    catch (ArgumentOutOfRangeException e) { Console.WriteLine("range: " + e.Message); }
    catch (ArgumentException e) { Console.WriteLine($"{e.GetType().Name} {e.ParamName}: {e.Message}"); }
    catch (Exception e) { Console.WriteLine($"{e.GetType().Name}: {e.Message}"); }
    finally { Console.Write("."); }
}

int zero = 0;
string missing = null;
Attempt(() => throw new Refused(2, new InvalidOperationException("inner")));
Attempt(() => throw new Refused(1, null));
Attempt(() => throw new ArgumentException("bad", nameof(zero)));
Attempt(() => throw new ArgumentOutOfRangeException(nameof(zero), "too low"));
Attempt(() => Console.WriteLine(missing ?? throw new ArgumentNullException(nameof(missing))));
Attempt(() => ArgumentNullException.ThrowIfNull(missing));
Attempt(() => Console.WriteLine(new List<int>()[0]));
Attempt(() => Console.WriteLine(1 / zero));
Attempt(() => Console.WriteLine(1m / zero));
Attempt(() => Console.WriteLine(missing.Length));
Attempt(() => int.Parse("1.5"));
Attempt(() => int.Parse("3000000000"));
Attempt(() => throw new NotImplementedException());
Attempt(() => { int? none = null; Console.WriteLine(none.Value); });
Attempt(() => { try { throw new FormatException("once"); } catch { Console.Write("again "); throw; } });

class Refused : Exception
{
    public Refused(int code, Exception inner) : base($"refused with {code}", inner) => Code = code;

    public int Code { get; }
}
