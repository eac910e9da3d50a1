FROM python:3.12-slim
COPY . /source
RUN pip install --no-cache-dir /source && useradd --create-home privet
USER privet
WORKDIR /home/privet
ENV PRIVET_DATA_DIR=/home/privet/data
CMD ["gunicorn", "-c", "python:webapp.hosting.gunicorn", "--bind", "0.0.0.0:8000"]
