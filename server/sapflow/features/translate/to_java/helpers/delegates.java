// helper: Consumer3
public interface Consumer3<A, B, C> {
    void accept(A first, B second, C third);
}

// helper: Consumer4
public interface Consumer4<A, B, C, D> {
    void accept(A first, B second, C third, D fourth);
}

// helper: Function3
public interface Function3<A, B, C, R> {
    R apply(A first, B second, C third);
}

// helper: Function4
public interface Function4<A, B, C, D, R> {
    R apply(A first, B second, C third, D fourth);
}

// helper: EventArgs
public static class EventArgs {
    public static final EventArgs EMPTY = new EventArgs();
}

// helper: Observer
public interface Observer<T> {
    void onNext(T value);

    void onError(RuntimeException error);

    void onCompleted();
}

// helper: Observable
public interface Observable<T> {
    `@Disposable` subscribe(`@Observer`<T> observer);
}

// helper: Multicast
/** Calls its targets in turn, as any functional interface. Two are equal if their identities are. */
public record Multicast(`java.util.List`<Object> targets, Object identity) implements `java.lang.reflect.InvocationHandler` {
    static Multicast behind(Object delegate) {
        boolean isProxy = delegate != null && `java.lang.reflect.Proxy`.isProxyClass(delegate.getClass());
        return isProxy && `java.lang.reflect.Proxy`.getInvocationHandler(delegate) instanceof Multicast own ? own : null;
    }

    static `java.util.List`<Object> targetsOf(Object delegate) {
        Multicast own = behind(delegate);
        return new `java.util.ArrayList`<>(own != null && own.identity == own.targets ? own.targets : `java.util.List`.of(delegate));
    }

    @SuppressWarnings("unchecked")
    <T> T like(T delegate) {
        Class<?> type = delegate.getClass();
        return (T) `java.lang.reflect.Proxy`.newProxyInstance(type.getClassLoader(), type.getInterfaces(), this);
    }

    @Override
    public Object invoke(Object proxy, `java.lang.reflect.Method` method, Object[] arguments) throws Throwable {
        if (method.getDeclaringClass() == Object.class) {
            return method.invoke(identity, arguments == null ? null : new Object[] {
                behind(arguments[0]) == null ? null : behind(arguments[0]).identity});
        }
        method.trySetAccessible();
        Object result = null;
        try {
            for (Object target : targets) {
                result = method.invoke(target, arguments);
            }
        } catch (`java.lang.reflect.InvocationTargetException` e) {
            throw e.getCause();
        }
        return result;
    }
}

// helper: combine
public static <T> T combine(T first, T second) {
    if (first == null || second == null) {
        return first == null ? second : first;
    }
    `java.util.List`<Object> targets = `@Multicast`.targetsOf(first);
    targets.addAll(`@Multicast`.targetsOf(second));
    return new `@Multicast`(targets, targets).like(first);
}

// helper: without
public static <T> T without(T all, T removed) {
    if (all == null || removed == null) {
        return all;
    }
    `java.util.List`<Object> targets = `@Multicast`.targetsOf(all);
    `java.util.List`<Object> gone = `@Multicast`.targetsOf(removed);
    int start = `java.util.Collections`.lastIndexOfSubList(targets, gone);
    if (start < 0) {
        return all;
    }
    targets.subList(start, start + gone.size()).clear();
    return targets.isEmpty() ? null : new `@Multicast`(targets, targets).like(all);
}

// helper: method
/** A method reference that equals any other for the same method of the same object. */
public static <T> T method(T reference, Object owner, String name) {
    return new `@Multicast`(`java.util.List`.of(reference), `java.util.List`.of(new `@Identity`(owner), name)).like(reference);
}
