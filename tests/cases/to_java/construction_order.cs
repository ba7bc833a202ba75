using System;
using System.Collections.Generic;

Console.WriteLine(new Panel().Total + " " + new Dialog().Total);
new Second();
Console.WriteLine(((INamed)new Panel()).Name() + ((INamed)new Panel()).Self.Name());

interface INamed
{
    INamed Self { get; }
    string Name();
}

abstract class Widget
{
    protected Widget() => Build();

    public abstract string Title { get; }

    private void Build()
    {
        Fill();
        Console.WriteLine(Title);
    }

    protected abstract void Fill();
}

class Panel : Widget, INamed
{
    // Filled while the base is being built.
    private readonly List<string> _parts = new() { "frame" };
    private readonly int[] _sizes = { 1, 2 }; // Never empty.
    private readonly Dictionary<string, int> _ranks = new() { ["top"] = 1 };

    public decimal Total { get; private set; }
    public override string Title { get; } = "panel";
    public Panel Self => this;
    INamed INamed.Self => Self;

    public string Name() => Title;
    string INamed.Name() => Name();

    protected override void Fill() => Add("body");

    protected void Add(string part)
    {
        _parts.Add(part);
        Total += _parts.Count + _sizes[1] + _ranks["top"];
    }
}

class Dialog : Panel
{
    private string _button = "ok";

    protected override void Fill() => Add(_button.ToUpper());
}

class First
{
    private int _first = Note("first field");

    public First() => Note("first constructor");

    protected static int Note(string text)
    {
        Console.WriteLine(text);
        return 1;
    }
}

class Second : First
{
    private int _second = Note("second field");

    public Second() => Note("second constructor");
}
