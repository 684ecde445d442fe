package bench;

import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.*;

/** Two small benchmarks with a parameter, and with flags of their own that a recording must keep. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
public class Sums {
    @Param({"1000", "10000"})
    int size;

    int[] values;

    @Setup
    public void setup() {
        values = new Random(1).ints(size).toArray();
    }

    @Benchmark
    @Fork(value = 2, jvmArgsAppend = "-Xmx256m")
    public long plain() {
        long sum = 0;
        for (int value : values)
            sum += value;
        return sum;
    }

    @Benchmark
    @Fork(value = 2, jvmArgsAppend = "-Xmx512m")
    public int weighted() {
        int sum = 0;
        for (int value : values)
            sum = 31 * sum + value;
        return sum;
    }
}
