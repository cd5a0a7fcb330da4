// How PHPUnit writes JUnit XML.
import { classesAfterPackage, type JunitStyle } from "../../engine/junit/style.ts";

export const junitStyle: JunitStyle = {
  files: /\.php$/,
  classesOf: classesAfterPackage,
  wording: {
    framingLine: /^The data provider specified for|^Error$/,
    missingName: [
      /Call to (?:undefined (?:function|method)|(?:private|protected) method) (?:\w+(?:\\|::))*(\w+)\(/,
      /(?:Class|[Ii]nterface|Trait|Enum) ["']?(?:\w*\\)*(\w+)["']? (?:not found|does not exist)/,
      /Undefined (?:class )?(?:constant|property:) ["']?(?:\w+(?:\\|::))*\$?(\w+)/,
      /(?:undeclared static property:? (?:\w+(?:\\|::))*|Unknown named parameter )\$(\w+)/,
      /Trying to (?:configure|set mock) method "(\w+)"/,
      // Composer's class map is the checkout's, and names the files of the fix.
      /(\w+)\.php\): [Ff]ailed to open stream/,
    ],
  },
};
