package redgreen;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TagFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** JUnit 5 and later, and every other engine of its platform. */
final class JUnitPlatform implements Framework {
  @Override
  public void run(List<Class<?>> classes, Request request, Events events) {
    LauncherDiscoveryRequestBuilder search = LauncherDiscoveryRequestBuilder.request();
    for (String id : request.all("ids")) search.selectors(DiscoverySelectors.selectUniqueId(id));
    if (request.all("ids").isEmpty()) {
      for (Class<?> each : classes) search.selectors(DiscoverySelectors.selectClass(each));
    }
    search.filters((PostDiscoveryFilter) test -> FilterResult.includedIf(isWanted(test, request)));
    List<String> included = request.all("includedTags");
    List<String> excluded = request.all("excludedTags");
    if (!included.isEmpty()) search.filters(TagFilter.includeTags(included));
    if (!excluded.isEmpty()) search.filters(TagFilter.excludeTags(excluded));
    LauncherFactory.create().execute(search.build(), new Listener(events));
  }

  private static boolean isWanted(TestDescriptor test, Request request) {
    TestSource source = test.getSource().orElse(null);
    if (!(source instanceof MethodSource)) return true;
    MethodSource method = (MethodSource) source;
    return request.wants(method.getClassName(), method.getMethodName());
  }

  private static final class Listener implements TestExecutionListener {
    private static final Pattern ROW_NUMBER = Pattern.compile(":#(\\d+)\\]");

    private final Events events;
    private final Set<String> reported = ConcurrentHashMap.newKeySet();
    private TestPlan plan;

    Listener(Events events) {
      this.events = events;
    }

    @Override
    public void testPlanExecutionStarted(TestPlan started) {
      plan = started;
    }

    @Override
    public void executionStarted(TestIdentifier test) {
      if (test.isTest()) start(test);
    }

    @Override
    public void executionSkipped(TestIdentifier test, String reason) {
      finishUnreported(test, "skipped", null);
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
      Throwable thrown = result.getThrowable().orElse(null);
      boolean hasPassed = result.getStatus() == TestExecutionResult.Status.SUCCESSFUL;
      boolean hasFailed = result.getStatus() == TestExecutionResult.Status.FAILED;
      String status = hasPassed ? "passed" : hasFailed ? "failed" : "skipped";
      if (test.isTest()) {
        events.finished(test.getUniqueId(), status, thrown);
      } else if (!hasPassed && !finishUnreported(test, status, thrown) && hasFailed) {
        events.broke(test.getDisplayName(), thrown);
      }
    }

    /** The tests that a container kept from starting share its fate. Says whether there are any. */
    private boolean finishUnreported(TestIdentifier node, String status, Throwable thrown) {
      boolean found = false;
      for (TestIdentifier child : plan.getChildren(node)) {
        found |= finishUnreported(child, status, thrown);
      }
      boolean isTest = node.isTest() || node.getSource().orElse(null) instanceof MethodSource;
      if (found || !isTest || reported.contains(node.getUniqueId())) return found;
      start(node);
      events.finished(node.getUniqueId(), status, thrown);
      return true;
    }

    private void start(TestIdentifier test) {
      List<TestIdentifier> path = new ArrayList<>();
      for (Optional<TestIdentifier> at = Optional.of(test); at.isPresent(); ) {
        path.add(0, at.get());
        reported.add(at.get().getUniqueId());
        at = plan.getParent(at.get());
      }
      String type = "";
      StringJoiner titles = new StringJoiner(" \u203a ");
      for (TestIdentifier node : path) {
        TestSource source = node.getSource().orElse(null);
        if (source instanceof MethodSource) {
          MethodSource method = (MethodSource) source;
          events.started(
              test.getUniqueId(),
              method.getClassName(),
              method.getMethodName(),
              method.getMethodParameterTypes(),
              rowOf(test, node),
              test.getDisplayName());
          return;
        }
        // Some engines have no methods, and name their tests in prose.
        if (!type.isEmpty()) titles.add(node.getDisplayName());
        else if (source instanceof ClassSource) type = ((ClassSource) source).getClassName();
      }
      events.started(test.getUniqueId(), type, titles.toString(), null, "", null);
    }

    /** Jupiter numbers its rows. For JUnit 4 they are in the name, and other engines title them. */
    private static String rowOf(TestIdentifier test, TestIdentifier method) {
      StringBuilder row = new StringBuilder();
      Matcher number = ROW_NUMBER.matcher(test.getUniqueId());
      while (number.find()) row.append('[').append(number.group(1)).append(']');
      if (row.length() > 0) return row.toString();
      String title = test.getDisplayName();
      if (test != method) return "[" + title + "]";
      boolean isJUnit4 = test.getUniqueId().startsWith("[engine:junit-vintage]");
      return isJUnit4 && title.contains("[") ? title.substring(title.indexOf('[')) : "";
    }
  }
}
