package dev.steward.provisioner;

import static java.util.Objects.requireNonNull;

import dev.steward.provisioner.kinds.KindHandler;
import dev.steward.provisioner.kinds.KindHandlerRegistry;
import org.springframework.beans.BeanUtils;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.core.type.filter.AssignableTypeFilter;
import org.springframework.util.ClassUtils;

/** Finds the subclasses of {@link KindHandler} on the class path, so that a new one needs neither registration nor Spring. */
public final class KindHandlerClasspathScanner {
    private KindHandlerClasspathScanner() {}

    public static KindHandlerRegistry scan() {
        var scanner = new ClassPathScanningCandidateComponentProvider(false);
        scanner.addIncludeFilter(new AssignableTypeFilter(KindHandler.class));
        return new KindHandlerRegistry(scanner.findCandidateComponents(KindHandler.class.getPackageName()).stream()
                .map(found -> ClassUtils.resolveClassName(
                        requireNonNull(found.getBeanClassName()), KindHandler.class.getClassLoader()))
                .filter(found -> found != KindHandler.class)
                .map(found -> BeanUtils.instantiateClass(found, KindHandler.class))
                .toList());
    }
}
