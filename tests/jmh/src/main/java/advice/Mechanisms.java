package advice;

import java.lang.invoke.*;
import java.nio.ByteOrder;
import java.util.*;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.CRC32;
import org.openjdk.jmh.annotations.*;

/** Further pairs like those of {@link Advice}. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class Mechanisms {
    static final int N = 2048;
    final int[] values = new Random(1).ints(N, 0, 1 << 16).toArray();
    final int[] results = new int[N];

    @Benchmark
    public String costlyCall() {
        return String.format("%s:%d", "item", values[7]);
    }

    @Benchmark
    public String costlyCallFixed() {
        return "item" + ":" + values[7];
    }

    final byte[] page = "a page of text ".repeat(4000).getBytes();

    long checksum() {
        CRC32 crc = new CRC32();
        crc.update(page);
        return crc.getValue();
    }

    @Benchmark
    public long intrinsic() {
        return checksum() % 7 + checksum() % 11 + checksum() % 13;
    }

    @Benchmark
    public long intrinsicFixed() {
        long sum = checksum();
        return sum % 7 + sum % 11 + sum % 13;
    }

    interface Marked {}
    interface Plain extends Cloneable, RandomAccess, java.io.Serializable, EventListener {}
    static class MarkedBase implements Marked {}
    static final class Tagged extends MarkedBase {}
    static final class Left implements Plain {}
    static final class Right implements Plain {}

    @State(Scope.Thread)
    public static class Things {
        final Object[] all = new Object[N];

        public Things() {
            Arrays.setAll(all, i -> i % 3 == 0 ? new Tagged() : i % 3 == 1 ? new Left() : new Right());
        }
    }

    @Benchmark
    public int supertypeScan(Things things) {
        int count = 0;
        for (Object each : things.all) count += each instanceof Marked ? 1 : 0;
        return count;
    }

    @Benchmark
    public int supertypeScanFixed(Things things) {
        int count = 0;
        for (Object each : things.all) count += each instanceof MarkedBase ? 1 : 0;
        return count;
    }

    static final VarHandle CELL = MethodHandles.arrayElementVarHandle(long[].class);

    @State(Scope.Benchmark)
    public static class Counters {
        final long[] cells = new long[128];
        final AtomicInteger threads = new AtomicInteger();
    }

    /** Each thread has a counter of its own, next to the other's or far from it. */
    @State(Scope.Thread)
    public static class Counter {
        long[] cells;
        int near, far;

        @Setup
        public void choose(Counters shared) {
            cells = shared.cells;
            int thread = shared.threads.getAndIncrement();
            near = 32 + thread;
            far = 64 + 32 * thread;
        }
    }

    @Benchmark
    @Threads(2)
    public void contention(Counter own) {
        CELL.setVolatile(own.cells, own.near, own.cells[own.near] + 1);
    }

    @Benchmark
    @Threads(2)
    public void contentionFixed(Counter own) {
        CELL.setVolatile(own.cells, own.far, own.cells[own.far] + 1);
    }

    Object contentionResult(Counter own) {
        return own.cells[own.near];
    }

    Object contentionFixedResult(Counter own) {
        return own.cells[own.far];
    }

    static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    final byte[] record = new byte[8];

    @Benchmark
    public long storeForwarding() {
        long sum = 0;
        for (int value : values) {
            INTS.set(record, 0, value);
            INTS.set(record, 4, value >> 3);
            sum += (long) LONGS.get(record, 0);
        }
        return sum;
    }

    @Benchmark
    public long storeForwardingFixed() {
        long sum = 0;
        for (int value : values) {
            INTS.set(record, 0, value);
            INTS.set(record, 4, value >> 3);
            sum += (value & 0xffffffffL) | (long) (value >> 3) << 32;
        }
        return sum;
    }

    final int[] codes = new Random(2).ints(1 << 16, 0, 20).toArray();
    static final int[] PRICES = java.util.stream.IntStream.range(0, 20).map(Mechanisms::price).toArray();

    static int price(int code) {
        return switch (code) {
            case 0 -> 13; case 1 -> 7; case 2 -> 29; case 3 -> 3; case 4 -> 71; case 5 -> 43; case 6 -> 5;
            case 7 -> 97; case 8 -> 19; case 9 -> 61; case 10 -> 11; case 11 -> 83; case 12 -> 37; case 13 -> 2;
            case 14 -> 59; case 15 -> 23; case 16 -> 89; case 17 -> 31; case 18 -> 67; case 19 -> 17;
            default -> 0;
        };
    }

    @Benchmark
    public int indirectJump() {
        int sum = 0;
        for (int code : codes) sum += price(code);
        return sum;
    }

    @Benchmark
    public int indirectJumpFixed() {
        int sum = 0;
        for (int code : codes) sum += PRICES[code];
        return sum;
    }

    /** The same values, each followed by one of another kind. */
    final int[] pairs = java.util.stream.IntStream.range(0, 2 * N).map(i -> i % 2 == 0 ? values[i / 2] : i).toArray();

    @Benchmark
    public void notVectorised() {
        for (int i = 0; i < N; i++) results[i] = pairs[2 * i] * 11 + 5;
    }

    @Benchmark
    public void notVectorisedFixed() {
        for (int i = 0; i < N; i++) results[i] = values[i] * 11 + 5;
    }
}
