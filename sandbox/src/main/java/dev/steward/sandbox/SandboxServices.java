package dev.steward.sandbox;

import dev.steward.sandbox.dir.SandboxDir;
import dev.steward.sandbox.dir.ServiceRestartRequest;
import dev.steward.sandbox.host.ConditionPoller;
import dev.steward.sandbox.host.ParallelTasks;
import dev.steward.sandbox.host.PortAllocator;
import dev.steward.sandbox.host.SandboxException;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** The services of one sandbox. A service that dies is reported and stays down, so that a crash is never hidden. */
record SandboxServices(Map<StewardService, ServiceProcess> processes, SandboxDir dir, Consumer<String> progress)
        implements AutoCloseable {
    /** Gives each service its port and environment, but starts none. */
    static SandboxServices configure(
            Sandbox.Options options, Map<String, String> addresses, Consumer<String> progress) {
        var dir = new SandboxDir(options.dir());
        Map<String, String> environment = ServiceEnvironment.inheritedFrom(System.getenv());
        environment.putAll(addresses);
        environment.put("STEWARD_PEERS", StewardService.names(options.services(), ","));
        environment.putAll(options.environment());
        var processes = new EnumMap<StewardService, ServiceProcess>(StewardService.class);
        for (StewardService service : options.services()) {
            int port = PortAllocator.allocate(dir.ports().resolve(service.toString()));
            processes.put(service, new ServiceProcess(service, options.home(), dir, port, environment));
        }
        return new SandboxServices(processes, dir, progress);
    }

    void start(ParallelTasks tasks) {
        if (!processes.isEmpty()) {
            progress.accept("Starting " + StewardService.names(processes.keySet(), ", "));
        }
        tasks.runAll(processes.keySet().stream()
                .<Runnable>map(service -> () -> restart(service, false))
                .toList());
        tasks.inBackground(() -> supervise(tasks));
    }

    void restart(StewardService service, boolean kill) {
        ServiceProcess process = get(service);
        process.restart(kill);
        progress.accept(service + " is up at " + process.address());
    }

    ServiceProcess get(StewardService service) {
        ServiceProcess process = processes.get(service);
        if (process == null) {
            throw new SandboxException("This sandbox was started without %s. It runs %s."
                    .formatted(service, StewardService.names(processes.keySet(), ", ")));
        }
        return process;
    }

    @Override
    public void close() {
        try (var executor = Executors.newVirtualThreadPerTaskExecutor()) {
            processes.values().forEach(process -> executor.execute(() -> process.stop(false)));
        }
    }

    private void supervise(ParallelTasks tasks) {
        while (true) {
            for (ServiceRestartRequest request : ServiceRestartRequest.take(dir)) {
                tasks.inBackground(
                        () -> request.answer(() -> restart(StewardService.named(request.service()), request.kill())));
            }
            processes.forEach((service, process) -> {
                if (process.pollUnexpectedExit()) {
                    progress.accept("%s has exited; see %s. The restart command brings it back."
                            .formatted(service, process.log()));
                }
            });
            ConditionPoller.pause();
        }
    }
}
