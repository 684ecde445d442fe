package bench;

import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLongArray;
import org.openjdk.jmh.annotations.*;

/** Counts a batch of response times into buckets that other threads read. The manual's walk-through speeds it up. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
public class Histogram {
    long[] nanos = new Random(1).longs(10_000, 0, 16_000_000).toArray();
    long bucketWidth = 250_000;
    AtomicLongArray counts = new AtomicLongArray(64);

    @Benchmark
    public void record() {
        for (long time : nanos) {
            counts.incrementAndGet(bucketOf(time));
        }
    }

    int bucketOf(long time) {
        return (int) (time / bucketWidth);
    }
}
