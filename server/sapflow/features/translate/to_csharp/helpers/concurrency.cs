// helper: Atomic
public sealed class Atomic<T>(T value)
{
    private readonly object gate = new();

    public T Value => UpdateAndGet(old => old);

    public T UpdateAndGet(`System.Func`<T, T> update)
    {
        lock (gate)
        {
            return value = update(value);
        }
    }

    public T GetAndUpdate(`System.Func`<T, T> update)
    {
        T before = default;
        UpdateAndGet(old => update(before = old));
        return before;
    }

    public T GetAndSet(T next) => GetAndUpdate(_ => next);

    public T AccumulateAndGet(T given, `System.Func`<T, T, T> combine) => UpdateAndGet(old => combine(old, given));

    public bool CompareAndSet(T expected, T next) => `@AreSame`(expected, GetAndUpdate(old => `@AreSame`(old, expected) ? next : old));

    public override string ToString() => `@Show`(Value);
}
