from .errors import ArgumentError as ArgumentError
from .errors import DataError as DataError
from .errors import FormulaError as FormulaError
from .errors import LimitError as LimitError
from .errors import MissingDependencyError as MissingDependencyError
from .errors import NotApplicableError as NotApplicableError
from .errors import OutputError as OutputError
from .errors import PrincompError as PrincompError
from .errors import ReadError as ReadError

__version__: str
