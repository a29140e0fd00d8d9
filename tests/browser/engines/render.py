"""Reads templates and data as JSON, and writes what each template prints with each set of data."""

import json
import sys

import django.conf
import django.template
import jinja2


def with_django(source):
    template = django.template.Engine().from_string(source)
    return lambda data: template.render(django.template.Context(data))


def with_jinja(source):
    return jinja2.Template(source).render


django.conf.settings.configure(USE_I18N=False)
job = json.load(sys.stdin)
renderers = map(with_django if sys.argv[1] == "django" else with_jinja, job["templates"])
json.dump([[render(data) for data in job["data"]] for render in renderers], sys.stdout)
