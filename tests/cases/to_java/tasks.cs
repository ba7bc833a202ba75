using System;
using System.Linq;
using System.Threading.Tasks;

class Program
{
    static async Task<int> Fetch(int id)
    {
        Console.WriteLine($"start {id}");
        await Task.Delay(1);
        return id < 0 ? throw new ArgumentException("negative") : id * 2;
    }

    static async Task Report(Func<Task<int>> job)
    {
        try { Console.WriteLine(await job()); }
        catch (ArgumentException e) { Console.WriteLine(e.Message); }
    }

    static async Task Main()
    {
        int[] results = await Task.WhenAll(Enumerable.Range(1, 3).Select(Fetch));
        Console.WriteLine(results.Sum() + await Task.Run(() => 1) + Fetch(4).Result);
        await Report(async () => await Fetch(5) + 1);
        await Report(() => Fetch(-1));
    }
}
