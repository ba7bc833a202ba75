using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Threading;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

/// <summary>Compiles and runs each folder named on stdin, in one process. See __init__.py for what it writes.</summary>
class Judge
{
    static void Main(string[] args)
    {
        AppDomain.CurrentDomain.AssemblyResolve += (_, wanted) =>
            Path.Combine(args[1], new AssemblyName(wanted.Name).Name + ".dll") is var path && File.Exists(path)
                ? Assembly.LoadFrom(path)
                : null;
        CompileAll(new CultureInfo(args[0]), args[2]);
        Environment.Exit(0);
    }

    static void CompileAll(CultureInfo culture, string referenceFolder)
    {
        var references = Directory.GetFiles(referenceFolder, "*.dll").Select(path => MetadataReference.CreateFromFile(path)).ToList();
        var syntax = new CSharpParseOptions(LanguageVersion.CSharp12);
        foreach (string folder in Console.In.ReadToEnd().Split('\n', StringSplitOptions.RemoveEmptyEntries))
        {
            var trees = Directory.GetFiles(folder, "*.cs", SearchOption.AllDirectories)
                .Select(path => CSharpSyntaxTree.ParseText(File.ReadAllText(path), syntax, Path.GetRelativePath(folder, path)));
            var options = new CSharpCompilationOptions(OutputKind.ConsoleApplication, concurrentBuild: false, warningLevel: 0);
            var compilation = CSharpCompilation.Create(Path.GetFileName(folder), trees, references, options);
            if (compilation.GetEntryPoint(default) == null)
            {
                compilation = compilation.WithOptions(options.WithOutputKind(OutputKind.DynamicallyLinkedLibrary));
            }
            var image = new MemoryStream();
            var errors = compilation.Emit(image).Diagnostics.Where(each => each.Severity == DiagnosticSeverity.Error).ToList();
            if (errors.Count == 0)
            {
                Run(folder, Assembly.Load(image.ToArray()).EntryPoint, culture);
            }
            else
            {
                File.WriteAllText(Path.Combine(folder, "outcome"), "no build\n" + string.Join("\n", errors));
            }
        }
    }

    static void Run(string folder, MethodInfo main, CultureInfo culture)
    {
        string outcome = Path.Combine(folder, "outcome");
        File.WriteAllText(outcome, "ran\n");
        using var stdout = new StreamWriter(Path.Combine(folder, "stdout")) { AutoFlush = true };
        Console.SetOut(stdout);
        var thread = new Thread(() =>
        {
            CultureInfo.DefaultThreadCurrentCulture = CultureInfo.CurrentCulture = culture;
            try
            {
                main?.Invoke(null, main.GetParameters().Length == 0 ? null : [Array.Empty<string>()]);
            }
            catch (TargetInvocationException failure)
            {
                File.WriteAllText(outcome, "threw\n" + failure.InnerException);
            }
        }, 64 << 20);
        thread.Start();
        if (!thread.Join(10_000))
        {
            File.WriteAllText(outcome, "threw\nIt did not end.");
            Environment.Exit(1);
        }
    }
}
