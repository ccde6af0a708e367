package dev.steward.sandbox;

import dev.steward.sandbox.dir.RestartRequest;
import dev.steward.sandbox.dir.SandboxDir;
import dev.steward.sandbox.host.Poll;
import dev.steward.sandbox.host.Ports;
import dev.steward.sandbox.host.SandboxException;
import dev.steward.sandbox.host.Workers;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** The services of one sandbox. A service that dies is reported and stays down, so that a crash is never hidden. */
record Services(Map<SuiteService, ServiceProcess> processes, SandboxDir dir, Consumer<String> progress)
        implements AutoCloseable {
    /** Gives each service its port and environment, but starts none. */
    static Services plan(Sandbox.Options options, Map<String, String> addresses, Consumer<String> progress) {
        var dir = new SandboxDir(options.dir());
        Map<String, String> environment = ServiceEnvironment.inheritedFrom(System.getenv());
        environment.putAll(addresses);
        environment.put("STEWARD_PEERS", SuiteService.names(options.services(), ","));
        environment.putAll(options.environment());
        var processes = new EnumMap<SuiteService, ServiceProcess>(SuiteService.class);
        for (SuiteService service : options.services()) {
            int port = Ports.keep(dir.ports().resolve(service.toString()));
            processes.put(service, new ServiceProcess(service, options.home(), dir, port, environment));
        }
        return new Services(processes, dir, progress);
    }

    void start(Workers workers) {
        if (!processes.isEmpty()) {
            progress.accept("Starting " + SuiteService.names(processes.keySet(), ", "));
        }
        workers.runAll(processes.keySet().stream()
                .<Runnable>map(service -> () -> restart(service, false))
                .toList());
        workers.inBackground(() -> supervise(workers));
    }

    void restart(SuiteService service, boolean kill) {
        ServiceProcess process = get(service);
        process.restart(kill);
        progress.accept(service + " is up at " + process.address());
    }

    ServiceProcess get(SuiteService service) {
        ServiceProcess process = processes.get(service);
        if (process == null) {
            throw new SandboxException("This sandbox was started without %s. It runs %s."
                    .formatted(service, SuiteService.names(processes.keySet(), ", ")));
        }
        return process;
    }

    @Override
    public void close() {
        try (var together = Executors.newVirtualThreadPerTaskExecutor()) {
            processes.values().forEach(process -> together.execute(() -> process.stop(false)));
        }
    }

    private void supervise(Workers workers) {
        while (true) {
            for (RestartRequest request : RestartRequest.take(dir)) {
                workers.inBackground(
                        () -> request.answer(() -> restart(SuiteService.named(request.service()), request.kill())));
            }
            processes.forEach((service, process) -> {
                if (process.hasJustDied()) {
                    progress.accept("%s has exited; see %s. The restart command brings it back."
                            .formatted(service, process.log()));
                }
            });
            Poll.pause();
        }
    }
}
