package advice;

import java.io.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jmh.annotations.*;

/** Each benchmark is named after a kind of finding, and its `…Fixed` twin follows that finding's advice. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class Advice {
    static final int N = 2048;
    final int[] values = new Random(1).ints(N, 0, 1 << 16).toArray();
    final int[] results = new int[N];

    abstract static class Step { abstract int apply(int x); }
    static final class Add extends Step { int apply(int x) { return x + 3; } }
    static final class Flip extends Step { int apply(int x) { return ~x; } }
    static final class Halve extends Step { int apply(int x) { return x >> 1; } }

    @State(Scope.Thread)
    public static class Steps {
        final Step[] all = new Step[3 * N];
        final Add[] adds = new Add[N];
        final Flip[] flips = new Flip[N];
        final Halve[] halves = new Halve[N];

        public Steps() {
            for (int i = 0; i < N; i++) {
                all[3 * i] = adds[i] = new Add();
                all[3 * i + 1] = flips[i] = new Flip();
                all[3 * i + 2] = halves[i] = new Halve();
            }
        }
    }

    @Benchmark
    public int megamorphicCall(Steps steps) {
        int sum = 0;
        for (Step step : steps.all) sum += step.apply(7);
        return sum;
    }

    @Benchmark
    public int megamorphicCallFixed(Steps steps) {
        int sum = 0;
        for (Add step : steps.adds) sum += step.apply(7);
        for (Flip step : steps.flips) sum += step.apply(7);
        for (Halve step : steps.halves) sum += step.apply(7);
        return sum;
    }

    @Benchmark
    public int notInlined() {
        int sum = 0;
        for (int value : values) sum += width(value);
        return sum;
    }

    @Benchmark
    public int notInlinedFixed() {
        int sum = 0;
        for (int value : values) sum += value >= 0 ? value & 3 : width(value);
        return sum;
    }

    static int width(int code) {
        if (code >= 0) return code & 3;
        return switch (code) {
            case -100 -> 1001; case -200 -> 1002; case -300 -> 1003; case -400 -> 1004; case -500 -> 1005;
            case -600 -> 1006; case -700 -> 1007; case -800 -> 1008; case -900 -> 1009; case -1000 -> 1010;
            case -1100 -> 1011; case -1200 -> 1012; case -1300 -> 1013; case -1400 -> 1014; case -1500 -> 1015;
            case -1600 -> 1016; case -1700 -> 1017; case -1800 -> 1018; case -1900 -> 1019; case -2000 -> 1020;
            case -2100 -> 1021; case -2200 -> 1022; case -2300 -> 1023; case -2400 -> 1024; case -2500 -> 1025;
            default -> 0;
        };
    }

    /** The array is in no field, since storing it there would add the collector's barrier. */
    @Benchmark
    public long allocation() {
        long sum = 0;
        for (int value : values) {
            long[] window = new long[6];
            window[value & 3] = value;
            sum += window[1];
        }
        return sum;
    }

    @Benchmark
    public long allocationFixed() {
        long[] window = new long[6];
        long sum = 0;
        for (int value : values) {
            window[1] = 0;
            window[value & 3] = value;
            sum += window[1];
        }
        return sum;
    }

    /** Old by the time it is measured, as a long-lived table is. */
    @State(Scope.Thread)
    public static class Table {
        final String[] names = new String[N];
        final String[] chosen = new String[1 << 20];
        final int[] chosenIndices = new int[1 << 20];

        @Setup
        public void age() {
            Arrays.setAll(names, Integer::toString);
            System.gc();
        }
    }

    @Benchmark
    public void gcBarrier(Table table) {
        for (int i = 0; i < N; i++) table.chosen[values[i]] = table.names[i];
    }

    @Benchmark
    public void gcBarrierFixed(Table table) {
        for (int i = 0; i < N; i++) table.chosenIndices[values[i]] = i;
    }

    Object gcBarrierResult(Table table) {
        return Arrays.stream(values).mapToObj(value -> table.chosen[value]).toArray();
    }

    Object gcBarrierFixedResult(Table table) {
        return Arrays.stream(values).mapToObj(value -> table.names[table.chosenIndices[value]]).toArray();
    }

    final Vector<Integer> locked = new Vector<>(Arrays.stream(values).boxed().toList());
    final ArrayList<Integer> unlocked = new ArrayList<>(locked);

    @Benchmark
    public int lock() {
        int sum = 0;
        for (int value : values) sum += locked.get(value & (N - 1));
        return sum;
    }

    @Benchmark
    public int lockFixed() {
        int sum = 0;
        for (int value : values) sum += unlocked.get(value & (N - 1));
        return sum;
    }

    final AtomicInteger bits = new AtomicInteger();

    @Benchmark
    public void atomic() {
        for (int value : values) bits.getAndAdd(Integer.bitCount(value));
    }

    @Benchmark
    public void atomicFixed() {
        int sum = 0;
        for (int value : values) sum += Integer.bitCount(value);
        bits.getAndAdd(sum);
    }

    volatile int progress;

    @Benchmark
    public void fence() {
        for (int i = 0; i < N; i++) {
            results[i] = values[i] + 1;
            progress = i;
        }
    }

    @Benchmark
    public void fenceFixed() {
        for (int i = 0; i < N; i++) results[i] = values[i] + 1;
        progress = N - 1;
    }

    static final long BUCKETS = 1000;
    long buckets = BUCKETS;

    @Benchmark
    public void division() {
        for (int i = 0; i < N; i++) results[i] = (int) (values[i] * 2654435761L / buckets);
    }

    @Benchmark
    public void divisionFixed() {
        for (int i = 0; i < N; i++) results[i] = (int) (values[i] * 2654435761L / BUCKETS);
    }

    final double[] factors = new Random(2).doubles(N, 0.99, 1.01).toArray();

    @Benchmark
    public double dependencyChain() {
        double product = 1;
        for (double factor : factors) product *= factor;
        return product;
    }

    @Benchmark
    public double dependencyChainFixed() {
        double a = 1, b = 1, c = 1, d = 1;
        for (int i = 0; i < factors.length - 3; i += 4) {
            a *= factors[i];
            b *= factors[i + 1];
            c *= factors[i + 2];
            d *= factors[i + 3];
        }
        return a * b * c * d;
    }

    /** One long cycle through 64 MB, as links and in the order of its visits. */
    @State(Scope.Thread)
    public static class Route {
        final int[] next = new int[1 << 24];
        final int[] visits = new int[1 << 24];
        int at, visited;

        @Setup
        public void shuffle() {
            Random random = new Random(3);
            for (int i = 0; i < visits.length; i++) {
                int other = random.nextInt(i + 1);
                visits[i] = visits[other];
                visits[other] = i;
            }
            for (int i = 0; i < visits.length; i++) next[visits[i]] = visits[(i + 1) % visits.length];
            at = visits[visits.length - 1];
        }
    }

    @Benchmark
    public long memoryWait(Route route) {
        long sum = 0;
        int at = route.at;
        for (int i = 0; i < N; i++) sum += at = route.next[at];
        route.at = at;
        return sum;
    }

    @Benchmark
    public long memoryWaitFixed(Route route) {
        long sum = 0;
        for (int i = 0; i < N; i++) sum += route.visits[route.visited + i];
        route.visited = (route.visited + N) % route.visits.length;
        return sum;
    }

    Object memoryWaitResult(Route route) {
        return route.next[route.at];
    }

    Object memoryWaitFixedResult(Route route) {
        return route.visits[route.visited];
    }

    @State(Scope.Thread)
    public static class Text {
        final byte[] bytes = new byte[1 << 17];
        final int[] counts = new int[2];

        public Text() { new Random(4).nextBytes(bytes); }
    }

    @Benchmark
    public void mispredictedBranch(Text text) {
        for (byte each : text.bytes) {
            if (each < 0) text.counts[1] += each;
            else text.counts[0]++;
        }
    }

    @Benchmark
    public void mispredictedBranchFixed(Text text) {
        int sum = 0, count = 0;
        for (byte each : text.bytes) {
            sum += each & (each >> 7);
            count += 1 + (each >> 7);
        }
        text.counts[1] += sum;
        text.counts[0] += count;
    }

    @Benchmark
    public int spills() {
        int a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0, i = 0, j = 0, k = 0, l = 0;
        int m = 0, n = 0, o = 0, p = 0, q = 0, r = 0, s = 0, t = 0, u = 0, v = 0, w = 0, x = 0;
        for (int value : values) {
            a += value; b ^= a; c += b; d ^= c; e += d; f ^= e; g += f; h ^= g;
            i -= value; j ^= i; k += j; l ^= k; m += l; n ^= m; o += n; p ^= o;
            q ^= value; r += q; s ^= r; t += s; u ^= t; v += u; w ^= v; x += w;
        }
        return h + p + x;
    }

    @Benchmark
    public int spillsFixed() {
        int a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0;
        for (int value : values) { a += value; b ^= a; c += b; d ^= c; e += d; f ^= e; g += f; h ^= g; }
        int i = 0, j = 0, k = 0, l = 0, m = 0, n = 0, o = 0, p = 0;
        for (int value : values) { i -= value; j ^= i; k += j; l ^= k; m += l; n ^= m; o += n; p ^= o; }
        int q = 0, r = 0, s = 0, t = 0, u = 0, v = 0, w = 0, x = 0;
        for (int value : values) { q ^= value; r += q; s ^= r; t += s; u ^= t; v += u; w ^= v; x += w; }
        return h + p + x;
    }

    final int[] reds = values.clone(), greens = values.clone(), blues = values.clone();
    int stride = 1;

    @Benchmark
    public int checks() {
        int sum = 0;
        for (int i = 0, at = 0; i < N; i++, at += stride) sum += reds[at] + greens[at] + blues[at];
        return sum;
    }

    @Benchmark
    public int checksFixed() {
        int sum = 0;
        for (int i = 0; i < N; i++) sum += reds[i] + greens[i] + blues[i];
        return sum;
    }

    final Deque<Integer> empty = new ArrayDeque<>();

    @Benchmark
    public int exceptions() {
        try {
            return empty.removeFirst();
        } catch (NoSuchElementException e) {
            return -1;
        }
    }

    @Benchmark
    public int exceptionsFixed() {
        return empty.isEmpty() ? -1 : empty.removeFirst();
    }

    @State(Scope.Thread)
    public static class Zeros {
        InputStream plain, buffered;

        @Setup
        public void open() throws IOException {
            plain = new FileInputStream("/dev/zero");
            buffered = new BufferedInputStream(plain);
        }
    }

    @Benchmark
    public int outsideJava(Zeros zeros) throws IOException {
        return zeros.plain.read();
    }

    @Benchmark
    public int outsideJavaFixed(Zeros zeros) throws IOException {
        return zeros.buffered.read();
    }

    @State(Scope.Thread)
    public static class Worker {
        final ExecutorService pool = Executors.newSingleThreadExecutor();

        @TearDown
        public void stop() {
            pool.shutdown();
        }
    }

    @Benchmark
    public int waiting(Worker worker) throws Exception {
        Future<Integer> first = worker.pool.submit(() -> values[0]);
        while (!first.isDone()) Thread.sleep(1);
        return first.get();
    }

    @Benchmark
    public int waitingFixed(Worker worker) throws Exception {
        return worker.pool.submit(() -> values[0]).get();
    }
}
