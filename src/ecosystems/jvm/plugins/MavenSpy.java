package redgreen;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import javax.inject.Inject;
import javax.inject.Named;
import org.apache.maven.eventspy.AbstractEventSpy;
import org.apache.maven.execution.ExecutionEvent;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;
import org.apache.maven.toolchain.ToolchainManager;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.eclipse.aether.RepositorySystem;

/** A Maven extension that describes the modules of a build, and the JVM for the tests of each. */
@Named
public class MavenSpy extends AbstractEventSpy {
  @Inject private RepositorySystem repositories;
  @Inject private ToolchainManager toolchains;

  @Override
  public void onEvent(Object any) throws Exception {
    if (!(any instanceof ExecutionEvent)) return;
    ExecutionEvent event = (ExecutionEvent) any;
    MavenSession session = event.getSession();
    MavenProject project = event.getProject();
    if (event.getType() == ExecutionEvent.Type.ProjectStarted) {
      if (!needsTestClasses(session, project)) leaveOutTests(project);
      write(session, "module", describeModule(session, project));
    }
    if (event.getType() == ExecutionEvent.Type.MojoStarted) dropLints(event.getMojoExecution());
    if (event.getType() == ExecutionEvent.Type.ProjectSucceeded && isWanted(session, project)) {
      write(session, "jvm", new Surefire(session, project, repositories, toolchains).describe());
    }
  }

  /** A step that works on the tests' classes may not heed the property, and would miss them. */
  private static void leaveOutTests(MavenProject project) {
    project.getProperties().setProperty("maven.test.skip", "true");
    for (Plugin plugin : project.getBuildPlugins()) {
      List<PluginExecution> steps = new ArrayList<>(plugin.getExecutions());
      steps.removeIf(step -> String.valueOf(step.getPhase()).contains("test"));
      plugin.setExecutions(steps);
    }
  }

  /** They would refuse a pruned test or a mutant, and Error Prone takes longer than the compiler. */
  private static void dropLints(MojoExecution step) {
    Xpp3Dom settings = step.getConfiguration();
    if (!step.getArtifactId().equals("maven-compiler-plugin") || settings == null) return;
    for (Xpp3Dom flag : settings.getChildren("failOnWarning")) flag.setValue("false");
    for (Xpp3Dom list : settings.getChildren("compilerArgs")) {
      for (int index = list.getChildCount() - 1; index >= 0; index--) {
        String argument = String.valueOf(list.getChild(index).getValue());
        if (argument.matches("(?s)-Werror|-Xplugin:ErrorProne.*")) list.removeChild(index);
      }
    }
    step.setConfiguration(settings);
  }

  private static Path exchange(MavenSession session) {
    return Paths.get(session.getUserProperties().getProperty("redgreen.exchange"));
  }

  private static void write(MavenSession session, String kind, String json) throws Exception {
    Files.write(Files.createTempFile(exchange(session), kind, ".json"), json.getBytes(UTF_8));
  }

  private static boolean isWanted(MavenSession session, MavenProject project) throws Exception {
    return Files.readAllLines(exchange(session).resolve("units")).stream()
        .anyMatch(unit -> new File(unit).equals(project.getBasedir()));
  }

  private static boolean needsTestClasses(MavenSession session, MavenProject project)
      throws Exception {
    return isWanted(session, project)
        || session.getProjects().stream()
            .flatMap(other -> other.getDependencies().stream())
            .filter(used -> used.getArtifactId().equals(project.getArtifactId()))
            .anyMatch(used -> used.getClassifier() != null || "test-jar".equals(used.getType()));
  }

  private static String describeModule(MavenSession session, MavenProject project) {
    List<File> upstream = new ArrayList<>();
    for (MavenProject each :
        session.getProjectDependencyGraph().getUpstreamProjects(project, true)) {
      upstream.add(each.getBasedir());
    }
    List<Object> testOutputs = new ArrayList<>();
    testOutputs.add(project.getBuild().getTestOutputDirectory());
    testOutputs.add(new File(project.getBuild().getDirectory(), "generated-test-sources"));
    return Json.object(
        "folder", project.getBasedir(),
        "upstream", upstream,
        "testSources", project.getBuild().getTestSourceDirectory(),
        "testOutputs", testOutputs);
  }
}
