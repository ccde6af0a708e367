package dev.steward.cli.command;

import dev.steward.cli.CliException;
import dev.steward.cli.ui.DashboardServer;
import dev.steward.cli.ui.DashboardTopicFollower;
import dev.steward.cli.view.TerminalPrinter;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "ui",
        description = "Serves a live, read-only dashboard.",
        footer = {
            "",
            "Examples:",
            "  steward ui",
            "  steward ui --listen 0.0.0.0 --port 8090 --host steward.example.com"
        })
public final class UiCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec = CommandSpec.create();

    @Option(names = "--port", paramLabel = "PORT", description = "0 takes a free one. Default: ${DEFAULT-VALUE}.")
    int port = 8090;

    @Option(
            names = "--listen",
            paramLabel = "ADDRESS",
            description = "Default: loopback. The dashboard has no password.")
    InetAddress address = InetAddress.getLoopbackAddress();

    @Option(
            names = "--host",
            paramLabel = "NAME",
            description = "A name under which browsers reach it, besides localhost and IP addresses.")
    List<String> hosts = new ArrayList<>();

    @Mixin
    KafkaOptions kafka = new KafkaOptions();

    @Override
    public Integer call() throws InterruptedException {
        if (port < 0 || port > 65_535) {
            throw new ParameterException(spec.commandLine(), "--port must be from 0 to 65535.");
        }
        var live = new DashboardTopicFollower(kafka.connection());
        try (var dashboard = DashboardServer.start(new InetSocketAddress(address, port), hosts, live)) {
            TerminalPrinter.print(spec.commandLine().getOut(), "The dashboard is at " + dashboard.address());
            live.follow();
            return 0;
        } catch (IOException e) {
            throw new CliException(
                    CliException.FAILED,
                    "Cannot listen on port " + port + ": " + e.getMessage() + ". Choose another with --port.");
        }
    }
}
