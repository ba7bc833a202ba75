using System;
using System.Collections.Generic;

namespace Zoo.Animals
{
    interface IGreeter
    {
        string Name { get; }
        string Greet() => $"I am {Name}";
    }

    abstract class Character : IGreeter, IComparable<Character>, IEquatable<Character>
    {
        private static int _count;
        protected readonly List<string> Sounds = new() { "breath" };
        private int _legs;

        static Character() => _count = 100;

        protected Character(string name, int legs = 4)
        {
            Name = name;
            Legs = legs;
            Id = ++_count;
        }

        public string Name { get; }
        public int Id { get; }
        public virtual double Speed => 1;
        public int Legs { get => _legs; set => _legs = value < 0 ? throw new ArgumentException() : value; }

        public string GetName() => Name.ToUpper();
        public string Kind() => "character";
        public void Wait() => Sounds.Add("wait");
        public int CompareTo(Character other) => Speed.CompareTo(other.Speed);
        public bool Equals(Character other) => other?.Name == Name;
        public override int GetHashCode() => Name.GetHashCode();
        public override string ToString() => $"{GetType().Name} {Name} #{Id}";
    }

    class Bird : Character
    {
        public Bird(string name) : base(name, legs: 2) { }

        public override double Speed => base.Speed * 3;

        public new string Kind() => "bird";
        public override string ToString() => base.ToString() + " " + Sounds.Count;
    }

    sealed class Snail(string name) : Character(name);

    static class Program
    {
        static int Main()
        {
            var bird = new Bird("tit");
            var all = new List<Character> { bird, new Snail("sam") };
            all.Sort();
            bird.Wait();
            bird.Legs -= 1;
            Console.WriteLine($"{string.Join("; ", all)} {all[1].Kind()} {bird.Kind()} {bird.GetName()} {bird.Legs}");
            Console.WriteLine(((IGreeter)bird).Greet() + all.Contains(new Snail("sam")));
            return 0;
        }
    }
}
