package dev.samerows.cli.internal.server;

import dev.samerows.Outcome;
import dev.samerows.judge.JudgeCounters;
import dev.samerows.judge.Stage;
import io.prometheus.metrics.core.metrics.CounterWithCallback;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.IOException;
import java.util.Locale;
import java.util.function.LongSupplier;

/** The server's counts and its judge's, for Prometheus. Thread-safe. */
final class Metrics {
  private final PrometheusRegistry registry = new PrometheusRegistry();
  private final Histogram requests =
      Histogram.builder()
          .name("samerows_request_seconds")
          .help("Time from a request's head to its reply. Status 499 is a client that went away.")
          .labelNames("route", "status")
          .classicOnly()
          .classicUpperBounds(0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 60)
          .withoutExemplars()
          .register(registry);

  Metrics(JudgeCounters judge, Load load) {
    CounterWithCallback.builder()
        .name("samerows_verdicts_total")
        .help("Verdicts by outcome.")
        .labelNames("outcome")
        .callback(
            series -> {
              for (Outcome outcome : Outcome.values()) {
                series.call((double) judge.verdicts(outcome), outcome.label());
              }
            })
        .register(registry);
    CounterWithCallback.builder()
        .name("samerows_stage_seconds_total")
        .help("Time in each stage of judging, summed over threads.")
        .labelNames("stage")
        .callback(
            series -> {
              for (Stage stage : Stage.values()) {
                series.call(
                    judge.time(stage).toMillis() / 1e3, stage.name().toLowerCase(Locale.ROOT));
              }
            })
        .register(registry);
    counter("gold_runs", "Golds that were not in memory for a member.", judge::goldRuns);
    counter("gold_cache_hits", "Golds that were in memory or running.", judge::goldCacheHits);
    counter("persistent_cache_hits", "Golds read from disk.", judge::persistentCacheHits);
    counter("verdict_cache_hits", "Candidates with a remembered verdict.", judge::verdictCacheHits);
    counter("merged_candidates", "Candidates that did not have to run.", judge::mergedCandidates);
    gauge("queued_candidates", "Candidates that have no verdict yet.", judge::queuedCandidates);
    gauge("open_connections", "Open connections to databases.", judge::openConnections);
    gauge("stuck_workers", "Threads inside an abandoned engine step.", judge::stuckWorkers);
    gauge("open_requests", "Requests that have no reply yet.", load::requests);
  }

  void record(String route, int status, long nanos) {
    requests.labelValues(route, Integer.toString(status)).observe(nanos / 1e9);
  }

  Reply reply() throws IOException {
    ReplyBody body = new ReplyBody();
    PrometheusTextFormatWriter.create().write(body, registry.scrape());
    return new Reply(200, PrometheusTextFormatWriter.CONTENT_TYPE, body);
  }

  private void counter(String name, String help, LongSupplier value) {
    CounterWithCallback.builder()
        .name("samerows_" + name + "_total")
        .help(help)
        .callback(series -> series.call((double) value.getAsLong()))
        .register(registry);
  }

  private void gauge(String name, String help, LongSupplier value) {
    GaugeWithCallback.builder()
        .name("samerows_" + name)
        .help(help)
        .callback(series -> series.call((double) value.getAsLong()))
        .register(registry);
  }
}
