# frozen_string_literal: true

# Reads templates and data as JSON, and writes what each template prints with each set of data.

require 'erb'
require 'json'

job = JSON.parse($stdin.read)
printed = job['templates'].map do |source|
  template = ERB.new(source, trim_mode: '-')
  job['data'].map { |data| template.result_with_hash(data) }
end
puts JSON.generate(printed)
