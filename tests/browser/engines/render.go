// Reads templates and data as JSON, and writes what each template prints with each set of data.
package main

import (
	"encoding/json"
	"log"
	"os"
	"strings"
	"text/template"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func main() {
	var job struct {
		Templates []string
		Data      []any
	}
	check(json.NewDecoder(os.Stdin).Decode(&job))
	printed := make([][]string, len(job.Templates))
	for index, source := range job.Templates {
		parsed := template.Must(template.New("").Parse(source))
		for _, data := range job.Data {
			var page strings.Builder
			check(parsed.Execute(&page, data))
			printed[index] = append(printed[index], page.String())
		}
	}
	check(json.NewEncoder(os.Stdout).Encode(printed))
}
