"""Two kinds of contract that import-linter lacks."""

from graphlib import CycleError, TopologicalSorter

from importlinter import Contract, ContractCheck, fields, output


class GamesApart(Contract):
    """Its `protected` would need every module listed, since a wildcard can't match part of a name."""

    words = fields.ListField(subfield=fields.StringField())
    exempt = fields.ListField(subfield=fields.StringField())

    def check(self, graph, verbose):
        exempt = tuple(f"{package}." for package in self.exempt)
        strays = [
            f"{importer} -> {module}"
            for word in self.words
            for module in graph.modules
            if word in module
            for importer in graph.find_modules_that_directly_import(module)
            if word not in importer and not f"{importer}.".startswith(exempt)
        ]
        return ContractCheck(kept=not strays, metadata={"strays": sorted(strays)})

    def render_broken_contract(self, check):
        for stray in check.metadata["strays"]:
            output.print_error(stray)


class NoCircles(Contract):
    """Its `acyclic_siblings` is about whole folders, and this is about modules."""

    def check(self, graph, verbose):
        imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
        try:
            TopologicalSorter(imports).prepare()
        except CycleError as error:
            return ContractCheck(kept=False, metadata={"circle": error.args[1][::-1]})
        return ContractCheck(kept=True)

    def render_broken_contract(self, check):
        output.print_error(" -> ".join(check.metadata["circle"]))
