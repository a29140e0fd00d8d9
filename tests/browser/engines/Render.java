import freemarker.template.Configuration;
import java.io.File;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/** Runs the FreeMarker template that is named, with standard input as its data. */
public class Render {
  public static void main(String[] arguments) throws Exception {
    var file = new File(arguments[0]);
    var configuration = new Configuration(Configuration.VERSION_2_3_31);
    configuration.setDirectoryForTemplateLoading(file.getParentFile());
    var input = new String(System.in.readAllBytes(), StandardCharsets.UTF_8);
    configuration.getTemplate(file.getName()).process(Map.of("input", input), new PrintWriter(System.out));
  }
}
