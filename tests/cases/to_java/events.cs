using System;
using System.Collections.Generic;

var sensor = new Sensor();
var display = new Display();
EventHandler<Reading> inline = (_, reading) => Console.WriteLine($"inline {reading.Value}");
sensor.Changed += display.Show;
sensor.Changed += inline;
sensor.Failed += reason => Console.WriteLine(reason);
sensor.Set(1);
sensor.Changed -= display.Show;
sensor.Set(2);
sensor.Changed -= inline;
sensor.Set(-3);

delegate void Failure(string reason);

class Reading(int value) : EventArgs
{
    public int Value { get; } = value;
}

interface ISensor { event Failure Failed; }

class Sensor : ISensor
{
    public event EventHandler<Reading> Changed;
    public event Failure Failed = delegate { };

    public void Set(int value)
    {
        Changed?.Invoke(this, new Reading(value));
        if (value < 0) Failed("negative " + (Changed == null));
    }
}

class Display
{
    public void Show(object sender, Reading reading) => Console.WriteLine($"display {reading.Value} from {sender}");
}
