package stacks;

import com.google.gson.Gson;
import java.util.List;
import java.util.concurrent.*;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.*;

/** Benchmarks with threads, and one with a library, whose split of time is known by construction. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class Dock {
    static class Crate {
        int id;
        String label;
        double[] weights = {1.5, 2.25, 3};

        Crate(int id) {
            this.id = id;
            label = "crate " + id;
        }
    }

    final Gson gson = new Gson();
    final List<Crate> crates = IntStream.range(0, 200).mapToObj(Crate::new).toList();
    final double[] light = Depot.weights(10_000);
    final double[] heavy = Depot.weights(30_000);
    final double[] huge = Depot.weights(1_000_000);
    final Object gate = new Object();
    final ExecutorService pool = Executors.newFixedThreadPool(2);

    @TearDown
    public void stop() {
        pool.shutdown();
    }

    /** It waits, while the pool's threads do all the work. That takes far longer than any machine needs to wake them. */
    @Benchmark
    public double pooled() throws Exception {
        Future<Double> sum = pool.submit(() -> IntStream.range(0, 20).mapToDouble(round -> Depot.weigh(huge)).sum());
        return sum.get();
    }

    /** A quarter, and three quarters of this thread's time. */
    @Benchmark
    @Group("both")
    public double loading() {
        double sum = Depot.weigh(light);
        return sum + Depot.weigh(heavy);
    }

    @Benchmark
    @Group("both")
    public double unloading() {
        return Depot.weigh(light);
    }

    /** One thread works while the other waits for the monitor, so each takes half. */
    @Benchmark
    @Threads(2)
    public double contended() {
        synchronized (gate) {
            return Depot.weigh(huge);
        }
    }

    /** Nearly all of the time is in Gson. */
    @Benchmark
    public Crate[] json() {
        String text = gson.toJson(crates);
        return gson.fromJson(text, Crate[].class);
    }
}
