// helper: Generator
/** Runs an iterator's body on a thread of its own, only while the reader waits for the next element. */
public static final class Generator<T> implements `java.util.Iterator`<T> {
    private static final `java.lang.ref.Cleaner` CLEANER = `java.lang.ref.Cleaner`.create();

    private static final class State<T> {
        final `java.util.concurrent.Semaphore` wanted = new `java.util.concurrent.Semaphore`(0);
        final `java.util.concurrent.Semaphore` given = new `java.util.concurrent.Semaphore`(0);
        T element;
        Throwable failure;
        boolean isDone;
        boolean isAbandoned;

        void run(`java.util.function.Consumer`<`java.util.function.Consumer`<T>> body) {
            try {
                wanted.acquireUninterruptibly();
                body.accept(this::give);
            } catch (Throwable e) {
                failure = e;
            }
            isDone = true;
            given.release();
        }

        void give(T next) {
            element = next;
            given.release();
            wanted.acquireUninterruptibly();
            if (isAbandoned) {
                throw new Error("nobody reads on");
            }
        }

        void abandon() {
            isAbandoned = true;
            wanted.release();
        }
    }

    private final `java.util.function.Consumer`<`java.util.function.Consumer`<T>> body;
    private State<T> state;
    private boolean isReady;

    Generator(`java.util.function.Consumer`<`java.util.function.Consumer`<T>> body) {
        this.body = body;
    }

    private static <T> State<T> started(`java.util.function.Consumer`<`java.util.function.Consumer`<T>> body) {
        State<T> state = new State<>();
        Thread thread = new Thread(() -> state.run(body));
        thread.setDaemon(true);
        thread.start();
        return state;
    }

    @Override
    public boolean hasNext() {
        if (state == null) {
            state = started(body);
            CLEANER.register(this, state::abandon);
        }
        if (!isReady && !state.isDone) {
            state.wanted.release();
            state.given.acquireUninterruptibly();
            isReady = true;
            if (state.failure instanceof RuntimeException exception) {
                throw exception;
            } else if (state.failure instanceof Error error) {
                throw error;
            }
        }
        return !state.isDone;
    }

    @Override
    public T next() {
        if (!hasNext()) {
            throw new `java.util.NoSuchElementException`();
        }
        isReady = false;
        return state.element;
    }

    @Override
    public void forEachRemaining(`java.util.function.Consumer`<? super T> action) {
        if (state != null) {
            `java.util.Iterator`.super.forEachRemaining(action);
            return;
        }
        state = new State<>();
        state.isDone = true;
        body.accept(action::accept);
    }
}

// helper: generate
public static <T> Iterable<T> generate(`java.util.function.Consumer`<`java.util.function.Consumer`<T>> body) {
    return () -> new `@Generator`<>(body);
}

// helper: enumerate
public static <T> `@Enumerator`<T> enumerate(`java.util.function.Consumer`<`java.util.function.Consumer`<T>> body) {
    return `@Enumerator`.of(new `@Generator`<>(body));
}

// helper: CALLER
/** Holds back the caller of the async method that this thread runs. */
private static final ThreadLocal<`java.util.concurrent.CountDownLatch`> CALLER = ThreadLocal.withInitial(() -> new `java.util.concurrent.CountDownLatch`(0));

// helper: async
/** Returns once {@code body} has ended or has to wait. */
public static <T> `java.util.concurrent.CompletableFuture`<T> async(`java.util.function.Supplier`<T> body) {
    `java.util.concurrent.CountDownLatch` caller = new `java.util.concurrent.CountDownLatch`(1);
    `java.util.concurrent.CompletableFuture`<T> task = new `java.util.concurrent.CompletableFuture`<>();
    Thread thread = new Thread(() -> {
        `@CALLER`.set(caller);
        try {
            task.complete(body.get());
        } catch (Throwable e) {
            task.completeExceptionally(e);
        }
        caller.countDown();
    });
    thread.setDaemon(true);
    thread.start();
    try {
        caller.await();
    } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
    }
    return task;
}

// helper: asyncVoid
public static `java.util.concurrent.CompletableFuture`<?> asyncVoid(Runnable body) {
    return `@async`(() -> {
        body.run();
        return null;
    });
}

// helper: await
public static <T> T await(`java.util.concurrent.CompletableFuture`<T> task) {
    if (!task.isDone()) {
        `@CALLER`.get().countDown();
    }
    try {
        return task.join();
    } catch (`java.util.concurrent.CompletionException` e) {
        throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
}

// helper: resultOf
public static <T> T resultOf(`java.util.concurrent.CompletableFuture`<T> task) {
    try {
        return task.join();
    } catch (`java.util.concurrent.CompletionException` e) {
        throw new `@AggregateException`("One or more errors occurred.", `java.util.List`.of((RuntimeException) e.getCause()));
    }
}

// helper: delay
public static `java.util.concurrent.CompletableFuture`<?> delay(long milliseconds) {
    return new `java.util.concurrent.CompletableFuture`<>().completeOnTimeout(null, Math.max(milliseconds, 1), `java.util.concurrent.TimeUnit`.MILLISECONDS);
}

// helper: whenAll
public static `java.util.concurrent.CompletableFuture`<Object[]> whenAll(`java.util.stream.Stream`<? extends `java.util.concurrent.CompletableFuture`<?>> tasks) {
    `java.util.concurrent.CompletableFuture`<?>[] all = tasks.toArray(`java.util.concurrent.CompletableFuture`[]::new);
    return `java.util.concurrent.CompletableFuture`.allOf(all)
        .handle((done, failure) -> `java.util.Arrays`.stream(all).map(`java.util.concurrent.CompletableFuture`::join).toArray());
}
