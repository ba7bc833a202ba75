using System;
using System.Collections.Generic;
using System.Linq;

var staff = new List<Person> { new("Ann", "IT", 30, 10.5m), new("bob", "HR", 41, 8m), new("Cy", "IT", 41, 12m) };
var floors = new[] { (Team: "IT", Floor: 2), (Team: "Ops", Floor: 3) };
int least = 35;
IEnumerable<Person> query = staff;
query = query.Where(each => each.Age > least);
query = query.OrderByDescending(each => each.Age).ThenBy(each => each.Name).Take(staff.Count);
least = 0;
Console.WriteLine(string.Join(",", query.Select(each => each.Name)));
var teams = staff.GroupBy(each => each.Team).Select(team => new { team.Key, Pay = team.Sum(each => each.Pay), Names = team.Select(each => each.Name), Age = team.Average(each => each.Age) });
foreach (var team in teams.OrderBy(each => each.Pay)) Console.WriteLine($"{team.Key} {team.Pay} {team.Age} {team.Names.First()}");
Console.WriteLine(staff.GroupBy(each => new { each.Age }).Select(each => each.Key).Last());
var placed = from floor in floors
             join person in staff on floor.Team equals person.Team into members
             from member in members.DefaultIfEmpty()
             let name = member?.Name ?? "nobody"
             orderby name descending
             select $"{name}@{floor.Floor}";
Console.WriteLine(string.Join(" ", placed));
var ages = from person in staff group person.Name by person.Age into same where same.Count() > 1 select new { Age = same.Key, Count = same.Count() };
Console.WriteLine(ages.Single());
var byName = staff.ToDictionary(each => each.Name, each => new List<int> { each.Age });
byName["Ann"] = byName["Cy"].ToList();
Console.WriteLine(byName.SelectMany(each => each.Value).Aggregate(0L, (sum, each) => sum + each) + staff.MaxBy(each => each.Age).Name);
Console.WriteLine(string.Join(",", staff.Zip(floors).Select(pair => pair.First.Name + pair.Second.Floor)) + staff.ToLookup(each => each.Age)[41].Count());
Console.WriteLine(string.Join(",", new[] { 1, 2, 2, 3 }.Except(new[] { 3 }).Concat(Enumerable.Repeat(7, 2)).Select(Square)));
Console.WriteLine(new object[] { 1, "a", 2 }.OfType<int>().Sum() + " " + new[] { 0.1, 0.2, 0.3 }.Sum() + " " + "a1b2".Count(char.IsDigit));
Console.WriteLine(string.Join("+", "3 4".Split(' ').Select(int.Parse).Select((each, index) => (each, index))));
try { staff.First(each => each.Age > 99); } catch (InvalidOperationException e) { Console.WriteLine(e.Message); }

static int Square(int value) => value * value;

record Person(string Name, string Team, int Age, decimal Pay);
